/** Joins text nodes into one clean paragraph, and remembers where each character came from. */

import { HOLE } from "./formulas.js";
import { EXPONENT, superscript } from "./notation.js";

/** @typedef {import("../text-map.js").Piece} Piece */

// Soft hyphens, zero-width spaces and direction marks are neither words nor spaces: they are dropped.
const WORD_OR_SPACE =
  /([^\s\u00ad\u200b\u200e\u200f\u2060]+(?: [^\s\u00ad\u200b\u200e\u200f\u2060]+){0,200})|[^\S\ufeff]+/g;
const CLOSING_PUNCTUATION = /^[.,;:!?)\]。、，；：）」]/;
/** Chinese and Japanese lines break anywhere, and the break is no space. */
const UNSPACED_PAIR = /^[\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f]{2}$/;

const OPEN_BRACKET = / ?[[(][ ,;–-]*$/;
const CLOSE_BRACKET = /^[\s,;–-]*[\])]/;

export class ParagraphBuilder {
  text = "";
  /** @type {Piece[]} */
  pieces = [];
  /** A space is only written once something follows it. */
  #spaceDue = false;
  #afterLineEnd = false;
  #afterOmission = false;

  /**
   * Adds `data.slice(from, to)`, where `data` is the node's text.
   * @param {Text} node
   * @param {string} data
   * @param {number} from
   * @param {number} to
   * @returns {number} How much longer the paragraph became.
   */
  addText(node, data, from, to) {
    const rest = from + this.#dropEmptiedBrackets(data.slice(from, to));
    const before = this.text.length;
    for (const { 0: match, 1: words, index } of data.slice(rest, to).matchAll(WORD_OR_SPACE)) {
      if (words === undefined) {
        this.addSpace(match.includes("\n"));
        continue;
      }
      const start = this.#write(
        node.parentElement?.localName === "sup" && EXPONENT.test(data) ? superscript(words) : words,
      );
      this.pieces.push({ node, data, offset: rest + index, start, end: this.text.length });
    }
    return this.text.length - before;
  }

  addSpace(isLineEnd = false) {
    this.#afterLineEnd ||= isLineEnd;
    this.#spaceDue = this.text !== "";
  }

  /** Adds text that no text node holds, such as a formula's or a picture's. @param {string} text */
  addUnmapped(text) {
    this.#write(text);
  }

  /** Marks the place of a formula that is left out. @param {string} hole With any punctuation that ended it. */
  addHole(hole) {
    if (hole === HOLE && ` ${this.text.slice(-2)}`.endsWith(` ${HOLE}`)) return;
    this.addSpace();
    this.#write(hole);
    this.addSpace();
    this.omit();
  }

  /** Notes that something was left out here, so that "word [1]." becomes "word.". */
  omit() {
    this.#afterOmission = true;
  }

  /**
   * Takes back an opening bracket if all that it held was left out, as in "[3, 4]" with linked numbers.
   * @param {string} next
   * @returns {number} How much of `next` closes the bracket and is to be skipped.
   */
  #dropEmptiedBrackets(next) {
    const closing = this.#afterOmission && CLOSE_BRACKET.exec(next);
    const opening = closing && OPEN_BRACKET.exec(this.text.slice(-40));
    if (!closing || !opening) return 0;
    const length = this.text.length - opening[0].length;
    this.text = this.text.slice(0, length);
    this.pieces = this.pieces
      .filter(({ start }) => start < length)
      .map((piece) => ({ ...piece, end: Math.min(piece.end, length) }));
    this.#spaceDue = opening[0].startsWith(" ");
    return closing[0].length;
  }

  /**
   * Appends words, after any pending space.
   * @param {string} words
   * @returns {number} Where they start.
   */
  #write(words) {
    const runsOn = this.#afterLineEnd && UNSPACED_PAIR.test(this.text.slice(-1) + words[0]);
    if (this.#spaceDue && !runsOn && !(this.#afterOmission && CLOSING_PUNCTUATION.test(words))) this.text += " ";
    this.#spaceDue = this.#afterLineEnd = this.#afterOmission = false;
    this.text += words;
    return this.text.length - words.length;
  }
}
