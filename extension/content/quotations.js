// Finds a marked passage again by its words and their surroundings. It works on strings alone, and would rather find
// nothing than the wrong place. `python -m scripts.evaluate.marks` measures it.

/** @import { Quotation } from "../shared/notebook.js" */
/** @typedef {{start: number, end: number}} Extent */

const CONTEXT_CHARACTERS = 64;
/** A word, a Chinese or Japanese character, or a punctuation mark. */
const TOKEN = /(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}\p{N}])+|\S/gu;
/** An unchanged quotation of so many tokens is known without its surroundings, so it may move. */
const DISTINCTIVE_TOKENS = 10;
/** The share of a quotation's tokens that may have been edited, if both of its sides agree, and if only one does. */
const MOST_EDITED = { bothSides: 0.25, oneSide: 0.1 };
/** Unrelated surroundings reach about 0.3, by their commonest words. One intact side gives a mean of 0.5. */
const AGREES = 0.5;

/** @param {string} text @param {Extent} extent @returns {Quotation} */
export function quotationAt(text, { start, end }) {
  return {
    exact: text.slice(start, end).toWellFormed(),
    prefix: text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start).toWellFormed(),
    suffix: text.slice(end, end + CONTEXT_CHARACTERS).toWellFormed(),
  };
}

/** @param {string} text @param {Quotation} quotation @returns {Extent | null} */
export function findQuotation(text, quotation) {
  const { exact, prefix, suffix } = quotation;
  const wanted = tokensOf(exact);
  if (wanted.length === 0) return null;
  const intact = text.indexOf(prefix + exact + suffix);
  if (intact >= 0) return { start: intact + prefix.length, end: intact + prefix.length + exact.length };

  /** @param {Extent[]} extents @param {(found: Quotation, extent: any) => boolean} isPlausible */
  const best = (extents, isPlausible) =>
    extents
      .map((extent) => ({ extent, found: quotationAt(text, extent) }))
      .map(({ extent, found }) => ({ extent, found, score: agreement(quotation, found).mean }))
      .filter(({ extent, found, score }) => score >= AGREES && isPlausible(found, extent))
      .sort((a, b) => b.score - a.score)[0]?.extent;
  const copies = copiesOf(exact, text).filter((copy) => edgesOf(quotationAt(text, copy)) === edgesOf(quotation));
  const found =
    best(copies, () => true) ??
    best(nearCopiesOf(wanted, text), (near, { edited }) => {
      const isSupported = edited <= MOST_EDITED.oneSide || agreement(quotation, near).least >= AGREES;
      return isSupported && !isNeighbour(near, quotation);
    }) ??
    (copies.length === 1 && wanted.length >= DISTINCTIVE_TOKENS ? copies[0] : null);
  return found && { start: found.start, end: found.end };
}

/** @param {string} text */
function tokensOf(text) {
  return text.toLowerCase().match(TOKEN) ?? [];
}

/** Says at which ends a quotation cuts a word, so that "the" is not found in "together". @param {Quotation} quotation */
function edgesOf({ exact, prefix, suffix }) {
  return String(
    [prefix.slice(-1) + exact[0], exact.at(-1) + suffix.slice(0, 1)].map((pair) => /^\p{L}{2}$/u.test(pair)),
  );
}

/** @param {string} exact @param {string} text */
function copiesOf(exact, text) {
  const copies = [];
  for (let start = text.indexOf(exact); start >= 0; start = text.indexOf(exact, start + 1))
    copies.push({ start, end: start + exact.length });
  return copies;
}

/** The places that a few edits would turn into the wanted tokens. @param {string[]} wanted @param {string} text */
function nearCopiesOf(wanted, text) {
  const tokens = [...text.matchAll(TOKEN)];
  const ends = alignments(
    wanted,
    tokens.map(([token]) => token.toLowerCase()),
  );
  return ends.flatMap(({ edits, first }, last) => {
    const isBestNearby = edits <= (ends[last - 1]?.edits ?? edits) && edits <= (ends[last + 1]?.edits ?? edits);
    if (edits > wanted.length * MOST_EDITED.bothSides || !isBestNearby) return [];
    return {
      start: tokens[first].index,
      end: tokens[last].index + tokens[last][0].length,
      edited: edits / wanted.length,
    };
  });
}

/**
 * Sellers's algorithm. For each token, gives the fewest edits that turn a run ending there into the pattern, and where
 * that run begins.
 * @param {string[]} pattern @param {string[]} tokens
 */
function alignments(pattern, tokens) {
  const edits = Int32Array.from({ length: pattern.length + 1 }, (_, length) => length);
  const firsts = new Int32Array(pattern.length + 1);
  return tokens.map((token, at) => {
    let [diagonal, diagonalFirst] = [0, at];
    firsts[0] = at + 1;
    for (let row = 1; row <= pattern.length; row++) {
      const replaced = diagonal + (pattern[row - 1] === token ? 0 : 1);
      const fewest = Math.min(replaced, edits[row] + 1, edits[row - 1] + 1);
      const first = fewest === replaced ? diagonalFirst : firsts[fewest === edits[row] + 1 ? row : row - 1];
      diagonal = edits[row];
      diagonalFirst = firsts[row];
      edits[row] = fewest;
      firsts[row] = first;
    }
    return { edits: edits[pattern.length], first: firsts[pattern.length] };
  });
}

/**
 * Whether some words are more like those beside a quotation than its own. Parallel sentences often stand together, and
 * one moves into the place of another that is deleted.
 * @param {Quotation} found @param {Quotation} old
 */
function isNeighbour({ exact }, old) {
  const [head, tail] = [exact.slice(0, CONTEXT_CHARACTERS), exact.slice(-CONTEXT_CHARACTERS)];
  return (
    likeness(head, old.suffix) > likeness(head, old.exact) || likeness(tail, old.prefix) > likeness(tail, old.exact)
  );
}

/** How alike two quotations' surroundings are, from 0 to 1. @param {Quotation} old @param {Quotation} found */
function agreement(old, found) {
  const [before, after] = [likeness(old.prefix, found.prefix), likeness(old.suffix, found.suffix)];
  return { mean: (before + after) / 2, least: Math.min(before, after) };
}

/** The share of one text's tokens that another has in the same order. @param {string} old @param {string} found */
function likeness(old, found) {
  const [pattern, tokens] = [tokensOf(old), tokensOf(found)];
  if (pattern.length === 0) return tokens.length === 0 ? 1 : 0;
  return 1 - Math.min(pattern.length, ...alignments(pattern, tokens).map(({ edits }) => edits)) / pattern.length;
}
