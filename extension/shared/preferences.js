// A cached view of the stored settings and known terms, with change listeners.

/** @import { Keyed, KnownTerm, Settings } from "./types.js" */
import { loadKnownTerms, loadSettings, saveKnownTerm, saveSettings } from "./storage.js";

/** Returns all of a term's keys. The term is known if any of them is. @param {Keyed} term */
export function keysOf({ key, other_keys = [] }) {
  return [key, ...other_keys];
}

/** The user's settings and known terms, kept current. In a private window, changes stay in this object. */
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

  /**
   * Whether a term is known in this language. Knowing the English "gift" does not hide the German "Gift".
   * @param {string} key @param {string} language
   */
  knows(key, language) {
    return this.#unsavedKnown.get(`${language} ${key}`) ?? this.#stored.known.has(`${language} ${key}`);
  }

  /** Lists the keys that are known in a language. @param {string} language */
  knownKeys(language) {
    const names = [...this.#stored.known, ...this.#unsavedKnown.keys()];
    const keys = names.flatMap((name) => (name.startsWith(`${language} `) ? name.slice(language.length + 1) : []));
    return keys.filter((key) => this.knows(key, language));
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
    for (const name of namesOf(term)) this.#unsavedKnown.set(name, known);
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

/** @param {KnownTerm} term */
function namesOf(term) {
  return keysOf(term).map((key) => `${term.language} ${key}`);
}

async function load() {
  const [settings, terms] = await Promise.all([loadSettings(), loadKnownTerms()]);
  return { settings, known: new Set(terms.flatMap(namesOf)) };
}
