/** Finds the article's title, which is not always the `h1`: that is often the site's name. */

/** @typedef {import("./scan.js").Block} Block */

const SEPARATOR = /\s[|·•»@–—-]\s|\s::\s|\s?[|｜]\s?|\s_/;
/** The least similarity between a block and a declared title. An `h1` gets the bonus first, unless it is a link. */
const LEAST_LIKENESS = 0.6;
const H1_BONUS = 0.35;
const LONGEST_TITLE = 300;

/**
 * @param {Document} document
 * @param {Block[]} blocks
 * @returns {import("./slices.js").Work<{text: string, index: number}>} `index` is the block that shows the
 *   title, or -1.
 */
export function* findTitle(document, blocks) {
  /** @param {string} property */
  const meta = (property) => document.querySelector(`meta[property='${property}']`)?.getAttribute("content") ?? "";
  const declared = [meta("og:title"), document.title].map((text) => text.replace(/\s+/g, " ").trim()).filter(Boolean);
  const titles = declared.flatMap((title) => [title, mainPart(title)]).map((title) => trigramsOf(lettersOf(title)));
  const siteName = lettersOf(meta("og:site_name"));

  /** @param {string} text */
  const isSiteName = (text) => lettersOf(text) === siteName || lettersOf(document.title).includes(lettersOf(text));

  let found = { text: mainPart(declared[0] ?? ""), index: -1 };
  let best = 0;
  for (const [index, block] of blocks.entries()) {
    const score = block.text.length < LONGEST_TITLE ? titleScore(block, titles, siteName) : 0;
    if (score > best) [found, best] = [{ text: block.text, index }, score];
    yield;
  }
  // A single-page application may keep one declared title for all its pages.
  const index = blocks.findIndex(({ level, linked }) => level === 1 && linked < 0.5);
  const first = blocks[index];
  const firstIsBetter = first && !blocks[found.index]?.level && !isSiteName(first.text);
  return firstIsBetter ? { text: first.text, index } : found;
}

/**
 * Scores a block by its trigram similarity to the declared titles.
 * @param {Block} block
 * @param {Set<string>[]} titles
 * @param {string} siteName
 */
function titleScore(block, titles, siteName) {
  const letters = lettersOf(block.text);
  if (!letters || letters === siteName) return 0;
  const trigrams = trigramsOf(letters);
  const bonus = block.level === 1 && block.linked < 0.5 ? H1_BONUS : 0;
  const likeness = bonus + Math.max(0, ...titles.map((title) => diceOf(trigrams, title)));
  if (likeness < LEAST_LIKENESS) return 0;
  return block.level ? likeness : likeness / 2;
}

/**
 * @param {Set<string>} some
 * @param {Set<string>} others
 */
function diceOf(some, others) {
  return (2 * [...some].filter((trigram) => others.has(trigram)).length) / (some.size + others.size);
}

/** @param {string} letters */
function trigramsOf(letters) {
  return new Set(
    Array.from({ length: Math.max(1, letters.length - 2) }, (_, start) => letters.slice(start, start + 3)),
  );
}

/** @param {string} text */
function lettersOf(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/**
 * Strips the site's name from "Black holes | Science | The Daily": takes the first part, unless another is far longer.
 * @param {string} title
 */
function mainPart(title) {
  return title.split(SEPARATOR).reduce((main, part) => (part.length > 2.5 * main.length ? part : main));
}
