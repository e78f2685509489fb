// Aligns the server's text of a page with pdf.js's, letter by letter. The two differ in spaces, hyphens, ligatures and
// reading order, and the page also has formulas, captions and notes. This is greedy string tiling: the longest common
// runs are placed first, and a run that could stand in two places is not placed at all.

/**
 * The letters and digits of some texts, folded so that every spelling of a word gives the same ones.
 * @typedef {object} Letters
 * @property {string} text
 * @property {number[]} sources For each letter, the index of the text that it came from.
 * @property {number[]} starts Where its character starts in that text, in UTF-16 units.
 * @property {number[]} ends
 * @property {boolean[]} opensWord
 */

/** @typedef {{from: number, to: number, shift: number}} Run `text[from, to)` is `page[from + shift, to + shift)` */

/** The shortest run that each pass places. */
const PASSES = [96, 48, 24, 12, 3];
const SEED = 3;
/** A run this long is trusted wherever it stands. A shorter one must stand near a neighbour that is already placed. */
const SURE = 24;
/** How many letters of the page may come between neighbours: a note's mark, or else a formula. */
const REACHES = [2, 150];
/** A table of like numbers would otherwise make the search quadratic. */
const MOST_SEEDS = 200;
/** Accents that stand alone count as letters in Unicode. */
const NOT_A_LETTER = /[^\p{L}\p{N}]|[\u02b0-\u02ff]/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** @param {string[]} texts @returns {Letters} */
export function lettersOf(texts) {
  /** @type {Letters} */
  const letters = { text: "", sources: [], starts: [], ends: [], opensWord: [] };
  for (const [source, text] of texts.entries()) {
    let [start, isInWord] = [0, false];
    for (const character of text) {
      // TeX sets an accented i as an accent over a dotless one.
      const folded = character.normalize("NFKD").toLowerCase().replace(NOT_A_LETTER, "").replace("ı", "i");
      const standsAlone = UNSPACED.test(character);
      letters.text += folded;
      for (let unit = 0; unit < folded.length; unit++) {
        letters.sources.push(source);
        letters.starts.push(start);
        letters.ends.push(start + character.length);
        letters.opensWord.push(unit === 0 && (!isInWord || standsAlone));
      }
      start += character.length;
      isInWord = folded !== "" && !standsAlone;
    }
  }
  return letters;
}

/**
 * Returns, for each letter of the text, its index in the page, or -1. A word is placed whole or not at all.
 * @param {Letters} letters @param {string} page
 */
export function align({ text, opensWord }, page) {
  const places = new Int32Array(text.length).fill(-1);
  const taken = new Uint8Array(page.length);
  /** @param {number} at @param {number} length */
  const isFree = (at, length) => !taken.subarray(at, at + length).includes(1);
  const runs = commonRuns(text, opensWord, page).sort((a, b) => b.to - b.from - (a.to - a.from));

  for (const shortest of PASSES) {
    for (const run of runs) {
      if (run.to - run.from < shortest) break;
      /** @param {number} from @param {number} to */
      const isOpen = (from, to) => places[from] < 0 && isFree(from + run.shift, to - from);
      for (const [from, to] of stretchesOf(run, opensWord, isOpen)) {
        if (to - from < shortest) continue;
        const options = occurrences(page, text.slice(from, to)).filter((at) => isFree(at, to - from));
        if (onlyPlace(options, from, to, places) !== from + run.shift) continue;
        for (let letter = from; letter < to; letter++) places[letter] = letter + run.shift;
        taken.fill(1, from + run.shift, to + run.shift);
      }
    }
  }
  return places;
}

/**
 * Finds the longest runs that start at a word of the text and also stand in the page.
 * @param {string} text @param {boolean[]} opensWord @param {string} page @returns {Run[]}
 */
function commonRuns(text, opensWord, page) {
  const seeds = Map.groupBy(Array(page.length).keys(), (at) => page.slice(at, at + SEED));
  /** @type {Map<number, number>} where the last run with each shift ended */
  const reached = new Map();
  const runs = [];
  for (let from = 0; from < text.length; from++) {
    const starts = (opensWord[from] && seeds.get(text.slice(from, from + SEED))) || [];
    for (const at of starts.length > MOST_SEEDS ? [] : starts) {
      const shift = at - from;
      if (from < (reached.get(shift) ?? 0)) continue;
      let to = from;
      while (to < text.length && text[to] === page[to + shift]) to++;
      reached.set(shift, to);
      runs.push({ from, to, shift });
    }
  }
  return runs;
}

/**
 * Cuts a run into its longest stretches of whole words that are still open.
 * @param {Run} run @param {boolean[]} opensWord @param {(from: number, to: number) => boolean} isOpen
 */
function stretchesOf({ from, to }, opensWord, isOpen) {
  /** @type {[number, number][]} */
  const stretches = [];
  for (let word = from, end = from + 1; end <= to; end++) {
    if (opensWord[end] === false) continue;
    const last = stretches.at(-1);
    if (isOpen(word, end)) {
      if (last?.[1] === word) last[1] = end;
      else stretches.push([word, end]);
    }
    word = end;
  }
  return stretches;
}

/**
 * Chooses where `text[from, to)` stands in the page, or returns -1 if that is in doubt.
 * @param {number[]} options @param {number} from @param {number} to @param {Int32Array} places
 */
function onlyPlace(options, from, to, places) {
  const before = places.subarray(0, from).findLastIndex((at) => at >= 0);
  const skipped = places.subarray(to).findIndex((at) => at >= 0);
  /** @param {number} at @param {number} reach */
  const isNear = (at, reach) => {
    const gapBefore = before < 0 ? -1 : at - places[before] - 1;
    const gapAfter = skipped < 0 ? -1 : places[to + skipped] - (at + to - from);
    return (gapBefore >= 0 && gapBefore < from - before + reach) || (gapAfter >= 0 && gapAfter <= skipped + reach);
  };
  const circles = REACHES.map((reach) => options.filter((at) => isNear(at, reach)));
  if (to - from >= SURE || (before < 0 && skipped < 0)) circles.push(options);
  const nearest = circles.find((circle) => circle.length > 0);
  return nearest?.length === 1 ? nearest[0] : -1;
}

/** @param {string} page @param {string} words */
function occurrences(page, words) {
  const found = [];
  for (let at = page.indexOf(words); at >= 0; at = page.indexOf(words, at + 1)) found.push(at);
  return found;
}
