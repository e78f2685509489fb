/** Measures of a block's text that hold in any language. */

/** @typedef {import("./scan.js").Block} Block */

const DENSE_SCRIPT = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;
const SENTENCE_END = /[.!?:;…。！？؟।]["'”’»)」』）]*$/;

/**
 * A text's length, with a Chinese, Japanese or Korean character counted as the letters it replaces.
 * @param {string} text
 */
export function sizeOf(text) {
  return text.length + 1.5 * (text.length - text.replace(DENSE_SCRIPT, "").length);
}

/** @param {string} text */
export function endsSentence(text) {
  return SENTENCE_END.test(text.slice(-6));
}

/**
 * Whether a block reads as running text, unlike a label, a date or a link.
 * @param {Block} block
 */
export function isProse({ text, level, linked }) {
  return level === 0 && sizeOf(text) * (1 - linked) >= (endsSentence(text) ? 30 : 90);
}
