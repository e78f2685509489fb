// Follows what the notebook holds on the text that is being read, for the content script and the sidebar.

/** @import { Edit, KeptPage } from "./notebook.js" */
/** @import { Choice, Snapshot } from "./types.js" */
import { request } from "./client.js";
import { meaningOf } from "./meaning.js";
import { replaceableSignal, whenVisible } from "./signals.js";

/** Hands edits to the background script, which keeps them until the server has saved them. @param {Edit[]} edits */
export function changeNotebook(...edits) {
  return request("notebook/change", { edits }, new AbortController().signal);
}

/** @param {() => void} listener @param {AbortSignal} [signal] */
export function onNotebookChange(listener, signal) {
  /** @param {{type: string}} message */
  const hear = ({ type }) => void (type === "notebook-changed" && listener());
  chrome.runtime.onMessage.addListener(hear);
  signal?.addEventListener("abort", () => chrome.runtime?.onMessage.removeListener(hear));
}

/** The notebook's name for a file, or for a chapter of it. @param {string} fingerprint @param {number | null} chapter */
export function fileName(fingerprint, chapter) {
  return `file:${fingerprint}${chapter === null ? "" : `#${chapter + 1}`}`;
}

export class KeptText {
  /** The notebook's name for the text, or "" while there is none. */
  name = "";
  /** @type {KeptPage | null} null unless it is kept */
  page = null;
  /** Whether the notebook has any page at all. */
  hasOthers = false;
  /** Resolves once `page` is up to date. */
  loaded = Promise.resolve();
  /** @type {Promise<void> | null} while the text is on its way into the notebook. Changes to it must wait for that. */
  keeping = null;
  /** @type {Map<string, string>} by key, the choice last read from the notebook */
  #read = new Map();
  /** @type {Map<string, string>} by key, the choice last read or sent */
  #agreed = new Map();
  #nextLoad;
  #onChange;

  /** @param {() => void} onChange @param {AbortSignal} [signal] */
  constructor(onChange, signal) {
    this.#onChange = onChange;
    this.#nextLoad = replaceableSignal(signal);
    onNotebookChange(() => this.reload(), signal);
  }

  /** @param {string} name */
  follow(name) {
    if (name === this.name) return;
    [this.name, this.page, this.keeping] = [name, null, null];
    this.reload();
  }

  /** @param {Promise<unknown> | undefined} sending the edits that keep this text */
  async keepBy(sending) {
    const keeping = Promise.resolve(sending).then(() => this.reload());
    this.keeping = keeping;
    await keeping;
    if (this.keeping === keeping) this.keeping = null;
  }

  reload() {
    const signal = this.#nextLoad();
    const load = async () => {
      await whenVisible(signal);
      ({ page: this.page, hasOthers: this.hasOthers } = await request("notebook/page", { page: this.name }, signal));
      this.#onChange();
    };
    if (!this.page) [this.#read, this.#agreed] = [new Map(), new Map()];
    // Reading goes on without the notebook, whose troubles the sidebar reports. A replaced load waits for the later one.
    /** @type {Promise<void>} */
    const loaded = (this.name ? load() : Promise.resolve()).catch(() =>
      this.loaded === loaded ? undefined : this.loaded,
    );
    this.loaded = loaded;
    return loaded;
  }

  /**
   * Brings back the choices that the notebook has on a kept text, and sends it those that the reader has made since.
   * @param {Snapshot} snapshot @param {(choices: [string, Choice][]) => void} restore
   */
  exchangeChoices(snapshot, restore) {
    if (!this.page || !snapshot.terms) return;
    /** @type {[string, Choice][]} */
    const incoming = [];
    for (const [key, { choice }] of Object.entries(this.page.picks)) {
      if (!choice || !note(this.#read, key, choice)) continue;
      if (note(this.#agreed, key, choice)) incoming.push([key, choice]);
    }
    if (incoming.length > 0) return restore(incoming);
    for (const [key, choice] of snapshot.choices)
      if (note(this.#agreed, key, choice)) this.#send(snapshot, key, choice);
  }

  /** @param {Snapshot} snapshot @param {string} key @param {Choice} choice */
  async #send(snapshot, key, choice) {
    const [page, agreed] = [this.name, this.#agreed];
    const term = snapshot.terms?.find((other) => other.key === key);
    const meaning = term && (await meaningOf(snapshot, term, new AbortController().signal).catch(() => null));
    if (agreed.get(key) !== signatureOf(choice)) return;
    // With no term or no server, only what the choice itself says is known.
    const settled = meaning
      ? { quote: meaning.quote?.text ?? null, explanation: meaning.explanation }
      : {
          ...(choice.refusesQuote && { quote: null }),
          ...(choice.picked && { explanation: choice.picked === "none" ? null : choice.picked }),
        };
    await changeNotebook({ op: "pick", page, key, set: { choice, ...settled } }).catch(() => agreed.delete(key));
  }
}

/** Records a choice, and returns whether it is new. @param {Map<string, string>} seen @param {string} key @param {Choice} choice */
function note(seen, key, choice) {
  const isNew = seen.get(key) !== signatureOf(choice);
  seen.set(key, signatureOf(choice));
  return isNew;
}

/** Independent of the order of fields, which the server need not keep. @param {Choice} choice */
function signatureOf(choice) {
  return JSON.stringify(choice, ["picked", "live", "refusesQuote", "title", "text"]);
}
