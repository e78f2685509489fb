// Keeps the reader's place. Each history entry holds one, for Back and a reload. Session storage holds the latest in each
// file, for when it is opened again: that is memory, so nothing on disk tells what was read.

/** @import { Spot, View } from "./types.js" */
import { ignoreAbort } from "../shared/signals.js";
import { WHOLE } from "./chapters.js";

const SETTLE_MS = 300;
const SAMPLE_BYTES = 2 ** 20;

/** Names a file by its size and its two ends, whatever it is called. @param {Blob} file */
export async function fingerprintOf(file) {
  const sample = new Blob([String(file.size), file.slice(0, SAMPLE_BYTES), file.slice(-SAMPLE_BYTES)]);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await sample.arrayBuffer()));
  return btoa(String.fromCharCode(...digest));
}

export class Bookmark {
  /** @type {View | null} */
  #view = null;
  /** While the view moves to a spot, where it stands is not worth remembering. */
  #moving = 0;
  #timer = 0;
  /** Tells this file's history entries from those of files that the tab showed before. */
  #search = location.search;
  #key;
  #signal;

  /** @param {string | null} fingerprint null in a private window, which stores nothing @param {AbortSignal} signal */
  constructor(fingerprint, signal) {
    this.#key = fingerprint && `place:${fingerprint}`;
    this.#signal = signal;
  }

  /**
   * Takes a view to where the reader left it, and follows it from there.
   * @param {View} view @param {Spot | null} asked where a link to the file points
   */
  async follow(view, asked) {
    this.#view = view;
    const signal = this.#signal;
    /** @type {Record<string, Spot | undefined>} */
    const stored = this.#key ? await chrome.storage.session.get(this.#key) : {};
    const onHistory = () => location.search === this.#search && this.#go(spotInHistory() ?? { chapter: 0 });
    addEventListener("popstate", onHistory, { signal });
    addEventListener("scroll", () => this.rememberSoon(), { capture: true, passive: true, signal });
    addEventListener("visibilitychange", () => this.#remember(), { capture: true, signal });
    await this.#go(spotInHistory() ?? asked ?? stored[this.#key ?? ""] ?? { chapter: 0 });
  }

  /** Starts a new history entry, so that Back returns to where the view is now. */
  leave() {
    this.#remember();
    history.pushState(history.state, "");
  }

  /** @param {Spot} spot */
  jump(spot) {
    this.leave();
    this.#go(spot);
  }

  rememberSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#remember(), SETTLE_MS);
  }

  /** @param {Spot} spot */
  async #go(spot) {
    this.#moving++;
    try {
      await this.#view?.go(spot).catch(ignoreAbort);
    } finally {
      this.#moving--;
    }
    this.#remember();
  }

  #remember() {
    if (!this.#view || this.#moving > 0 || this.#signal.aborted) return;
    const { spot } = this.#view;
    history.replaceState(spot, "", `${this.#search}#/${spot.chapter === WHOLE ? "all" : spot.chapter + 1}`);
    if (this.#key) chrome.storage.session.set({ [this.#key]: spot });
  }
}

/** The history entry's spot, or else the start of the chapter that its address names, as in `#/3`. @returns {Spot | null} */
function spotInHistory() {
  if (history.state?.chapter !== undefined) return history.state;
  const route = /^#\/(all|[1-9]\d*)$/.exec(location.hash)?.[1];
  return route ? { chapter: route === "all" ? WHOLE : Number(route) - 1 } : null;
}
