// Stores what the reader has settled about the terms of one text. The card, the sidebar, the popup and the exports all
// read it through the text's snapshot.

/** @import { Choice } from "./types.js" */

/** @type {Choice} */
export const UNSETTLED = { picked: null, live: null, refusesQuote: false };

/** One text's choices, by the term's key. They are plain JSON, and only a kept text's are stored. */
export class Choices {
  /** @type {Map<string, Choice>} */
  #byKey;

  /** @param {[string, Choice][]} entries */
  constructor(entries = []) {
    this.#byKey = new Map(entries);
  }

  get entries() {
    return [...this.#byKey];
  }

  /** @param {string} key */
  of(key) {
    return this.#byKey.get(key) ?? UNSETTLED;
  }

  /** @param {string} key @param {Partial<Choice>} change the other fields stay as they are */
  change(key, change) {
    this.#byKey.set(key, { ...this.of(key), ...change });
  }
}
