// Stores the ticks and added terms of each text: in the notebook if it is kept, or else for the browser's session.

/** @import { KeptText } from "../shared/kept-text.js" */
/** @import { Pick } from "../shared/notebook.js" */
/** @import { Snapshot } from "../shared/types.js" */
import { changeNotebook } from "../shared/kept-text.js";
import { failureText, toast } from "./controls.js";
import { describe, explain } from "./keeping.js";

const PREFIX = "picks:";

export class Picks {
  #records;
  #kept;
  /** @type {Set<{page: string, changes: [string, Pick][]}>} on their way to the notebook, so a reload may lack them */
  #sending = new Set();

  /** @param {boolean} isPrivate @param {KeptText} kept */
  static async open(isPrivate, kept) {
    const stored = isPrivate ? [] : Object.entries(await chrome.storage.session.get(null));
    return new Picks(isPrivate, kept, Object.fromEntries(stored.filter(([key]) => key.startsWith(PREFIX))));
  }

  /**
   * @param {boolean} isPrivate then they last only as long as this object
   * @param {KeptText} kept the text on show @param {Record<string, any>} records
   */
  constructor(isPrivate, kept, records) {
    this.isPrivate = isPrivate;
    this.#kept = kept;
    this.#records = records;
  }

  /** @param {string} name what tells the text from others @returns {Record<string, Pick>} by the term's key */
  of(name) {
    if (!this.#kept.page) return this.#records[PREFIX + name] ?? {};
    const sending = [...this.#sending].filter(({ page }) => page === this.#kept.name);
    return changed(
      this.#kept.page.picks,
      sending.flatMap(({ changes }) => changes),
    );
  }

  /** @param {string} name @param {[string, Pick][]} changes */
  change(name, changes) {
    const picks = changed(this.of(name), changes);
    if (this.#kept.page) {
      this.#kept.page.picks = picks;
      return;
    }
    this.#records[PREFIX + name] = picks;
    // Session storage is never written to disk.
    if (!this.isPrivate) chrome.storage.session.set({ [PREFIX + name]: picks });
  }

  /**
   * Sends a kept text's changes to the notebook. A ticked term goes whole, since the kept copy may lack it.
   * @param {[string, Pick][]} changes @param {Snapshot} snapshot
   */
  async send(changes, snapshot) {
    const { name: page, page: record, keeping } = this.#kept;
    if (!record && !keeping) return;
    /** @param {[string, Pick]} change */
    const tickedTerm = ([key, { ticked }]) => (ticked ? snapshot.terms?.find((term) => term.key === key) : undefined);
    const sent = { page, changes };
    this.#sending.add(sent);
    try {
      const edits = changes.map(([key, set]) => {
        const term = tickedTerm([key, set]);
        return { op: "pick", page, key, set: { ...(term && describe(snapshot, term)), ...set } };
      });
      await keeping;
      const { waiting } = await changeNotebook(...edits).finally(() => this.#sending.delete(sent));
      if (waiting > 0) return toast("Not saved yet. It will be sent when the server can take it.");
      for (const term of changes.flatMap((change) => tickedTerm(change) ?? [])) {
        const explanation = await explain(snapshot, term);
        if (explanation) await changeNotebook({ op: "pick", page, key: term.key, set: { explanation } });
      }
    } catch (error) {
      toast(failureText("That was not saved.", error));
    }
  }
}

/** @param {Record<string, Pick>} picks @param {[string, Pick][]} changes @returns {Record<string, Pick>} */
function changed(picks, changes) {
  const result = { ...picks };
  for (const [key, change] of changes) result[key] = { ...result[key], ...change };
  return result;
}
