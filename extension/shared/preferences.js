/** @import { KnownTerm, Settings } from "./types.js" */
import { loadKnownTerms, loadSettings, saveKnownTerm, saveSettings } from "./storage.js";

/** A term is known if any of these is. @param {KnownTerm} term */
export function keysOf({ key, other_keys = [] }) {
  return [key, ...other_keys];
}

/** The reader's settings and known terms, kept current. In a private window, changes stay in this object. */
export class Preferences {
  #stored;
  /** @type {Partial<Settings>} */
  #unsavedSettings = {};
  /** @type {Map<string, boolean>} */
  #unsavedKnown = new Map();
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {boolean} isPrivate */
  static async open(isPrivate) {
    return new Preferences(isPrivate, await load());
  }

  /** @param {boolean} isPrivate @param {Awaited<ReturnType<typeof load>>} stored */
  constructor(isPrivate, stored) {
    this.isPrivate = isPrivate;
    this.#stored = stored;
    const reload = async () => {
      this.#stored = await load();
      this.#announce();
    };
    chrome.storage.local.onChanged.addListener(reload);
    // A page kept for the Back button hears of no changes meanwhile.
    addEventListener("pageshow", (event) => event.persisted && reload());
  }

  /** @returns {Settings} */
  get settings() {
    return { ...this.#stored.settings, ...this.#unsavedSettings };
  }

  /** @param {string} key */
  knows(key) {
    return this.#unsavedKnown.get(key) ?? this.#stored.known.has(key);
  }

  /** @param {Partial<Settings>} changes */
  async change(changes) {
    if (!this.isPrivate) return saveSettings(changes);
    Object.assign(this.#unsavedSettings, changes);
    this.#announce();
  }

  /** @param {KnownTerm} term @param {boolean} known */
  async setKnown(term, known) {
    if (!this.isPrivate) return saveKnownTerm(term, known);
    for (const key of keysOf(term)) this.#unsavedKnown.set(key, known);
    this.#announce();
  }

  /** @param {() => void} listener @param {AbortSignal} [signal] */
  onChange(listener, signal) {
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  #announce() {
    for (const listener of this.#listeners) listener();
  }
}

async function load() {
  const [settings, terms] = await Promise.all([loadSettings(), loadKnownTerms()]);
  return { settings, known: new Set(terms.flatMap(keysOf)) };
}
