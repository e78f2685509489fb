/** Joins text nodes into one clean paragraph, and remembers where each character came from. */

/** @typedef {import("../text-map.js").Piece} Piece */

/** Stands for a formula, so that the words on either side do not read as one phrase. */
const GAP = "…";

// Soft hyphens, zero-width spaces and direction marks are neither words nor spaces: they are dropped.
const WORD_OR_SPACE =
  /([^\s\u00ad\u200b\u200e\u200f\u2060]+(?: [^\s\u00ad\u200b\u200e\u200f\u2060]+){0,200})|[^\S\ufeff]+/g;
const CLOSING_PUNCTUATION = /^[.,;:!?)\]。、，]/;

export class ParagraphBuilder {
  text = "";
  /** @type {Piece[]} */
  pieces = [];
  /** A space is only written once something follows it. */
  #spaceDue = false;
  #afterOmission = false;
  #afterGap = false;

  /**
   * Adds `data.slice(from, to)`, where `data` is the node's text.
   * @param {Text} node
   * @param {string} data
   * @param {number} from
   * @param {number} to
   * @returns {number} How much longer the paragraph became.
   */
  addText(node, data, from, to) {
    const before = this.text.length;
    for (const { 1: words, index } of data.slice(from, to).matchAll(WORD_OR_SPACE)) {
      if (words === undefined) {
        this.addSpace();
        continue;
      }
      const start = this.#write(words);
      this.pieces.push({ node, data, offset: from + index, start, end: this.text.length });
    }
    return this.text.length - before;
  }

  addSpace() {
    this.#spaceDue = this.text !== "";
  }

  /** Marks the place of a formula. */
  addGap() {
    if (this.#afterGap) return;
    this.addSpace();
    this.#write(GAP);
    this.addSpace();
    this.#afterGap = true;
    this.#afterOmission = true;
  }

  /** Notes that something was left out here, so that "word [1]." becomes "word.". */
  omit() {
    this.#afterOmission = true;
  }

  /**
   * @param {string} words
   * @returns {number} Where they start.
   */
  #write(words) {
    if (this.#spaceDue && !(this.#afterOmission && CLOSING_PUNCTUATION.test(words))) this.text += " ";
    this.#spaceDue = this.#afterOmission = this.#afterGap = false;
    this.text += words;
    return this.text.length - words.length;
  }
}
