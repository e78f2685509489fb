/** @import { Selected } from "../shared/types.js" */

/** @typedef {{unticked: string[], added: Selected[]}} Picked the keys left off a sheet, and the reader's own terms */

const PREFIX = "picks:";
/** @type {Picked} */
const NOTHING = { unticked: [], added: [] };

/** The reader's changes to each text's study sheet. Session storage is memory, never the disk. */
export class Picks {
  #records;
  #isPrivate;

  /** @param {boolean} isPrivate */
  static async open(isPrivate) {
    return new Picks(isPrivate, isPrivate ? {} : await storedPicks());
  }

  /** @param {boolean} isPrivate then they last only as long as this object @param {Record<string, any>} records */
  constructor(isPrivate, records) {
    this.#isPrivate = isPrivate;
    this.#records = records;
  }

  /** @param {string} name what tells the text from others @returns {Picked} */
  of(name) {
    return this.#records[PREFIX + name] ?? NOTHING;
  }

  /** @param {string} name @param {Partial<Picked>} changes */
  change(name, changes) {
    const record = { [PREFIX + name]: { ...this.of(name), ...changes } };
    Object.assign(this.#records, record);
    if (!this.#isPrivate) chrome.storage.session.set(record);
  }
}

async function storedPicks() {
  return Object.fromEntries(
    Object.entries(await chrome.storage.session.get(null)).filter(([key]) => key.startsWith(PREFIX)),
  );
}
