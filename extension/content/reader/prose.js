// Measures how much running text a block or box holds, as opposed to labels, dates and links, in any language.

/** @typedef {import("./scan.js").Block} Block */
/** @typedef {import("./scan.js").Box} Box */

const DENSE_SCRIPT = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;
const SENTENCE_END = /[.!?:;…。！？؟।]["'”’»)」』）]*$/;
const SHORTEST_SENTENCE = 30;
const SHORTEST_UNPUNCTUATED = 90;
/** Short lines in one box, as in a poem, are running text once they add up to this. */
const SHORTEST_VERSE = 100;

/**
 * The length of a block's text outside links. A Chinese, Japanese or Korean character counts for several letters.
 * @param {Pick<Block, "text" | "linked">} block
 */
export function plainSize({ text, linked }) {
  return (text.length + 1.5 * (text.length - text.replace(DENSE_SCRIPT, "").length)) * (1 - linked);
}

/** @param {string} text */
export function endsSentence(text) {
  return SENTENCE_END.test(text.slice(-6));
}

/** @param {Block} block */
export function isProse(block) {
  return !block.level && plainSize(block) >= (endsSentence(block.text) ? SHORTEST_SENTENCE : SHORTEST_UNPUNCTUATED);
}

/**
 * How much running text each block holds; 0 for headings, labels and links.
 * @param {Block[]} blocks
 * @returns {import("./slices.js").Work<number[]>}
 */
export function* proseSizes(blocks) {
  /** @type {Map<Box, number>} */
  const ownText = new Map();
  for (const block of blocks) {
    ownText.set(block.box, (ownText.get(block.box) ?? 0) + plainSize(block));
    yield;
  }
  const sizes = [];
  for (const block of blocks) {
    const isVerse = !block.level && block.linked < 0.5 && (ownText.get(block.box) ?? 0) >= SHORTEST_VERSE;
    sizes.push(isVerse || isProse(block) ? plainSize(block) : 0);
    yield;
  }
  return sizes;
}

/**
 * Builds prefix sums of a per-block value, and returns a function that totals it over any box in constant time.
 * @param {number[]} values One for each block.
 * @returns {(box: {first: number, end: number}) => number}
 */
export function prefixSums(values) {
  const before = [0];
  let total = 0;
  for (const value of values) {
    total += value;
    before.push(total);
  }
  return ({ first, end }) => (before[end] ?? 0) - (before[first] ?? 0);
}
