// Chooses what the sidebar shows as tabs change.

/** @import { Preferences } from "../shared/preferences.js" */
import { onHandoff, outlinedTab } from "../shared/panels.js";
import { showInReadingView } from "../shared/reading-view.js";
import { replaceableSignal } from "../shared/signals.js";
import { FileSource } from "./file-source.js";
import { PageSource } from "./page-source.js";

/**
 * @typedef {object} Held
 * @property {FileSource} file
 * @property {string} address A PDF's. A dropped file has none.
 * @property {Held} [behind] The file that comes back if this one is refused and closed.
 */

const RECONNECT_MS = 300;

/** Follows the window's active tab, and knows what to show for it: a file opened there, or else its page. */
export class Sources {
  /** @type {PageSource | null} */
  page = null;
  /** @type {Map<number, Held>} by tab */
  #files = new Map();
  /** @type {FileSource | null} a dropped file whose tab has closed, until the next tab adopts it */
  #orphan = null;
  /** @type {chrome.tabs.Tab | null} */
  #tab = null;
  #nextConnection = replaceableSignal();
  #windowId;
  #preferences;
  #onChange;

  /** @param {number} windowId @param {Preferences} preferences @param {() => void} onChange */
  constructor(windowId, preferences, onChange) {
    this.#windowId = windowId;
    this.#preferences = preferences;
    this.#onChange = onChange;
  }

  get file() {
    return this.#files.get(this.#tabId)?.file ?? null;
  }

  get current() {
    return this.file ?? this.page;
  }

  get #tabId() {
    return this.#tab?.id ?? chrome.tabs.TAB_ID_NONE;
  }

  async start() {
    if (outlinedTab()) addEventListener("hashchange", () => this.#follow());
    else chrome.tabs.onActivated.addListener(({ windowId }) => windowId === this.#windowId && this.#follow());
    chrome.tabs.onUpdated.addListener((tabId, { status, url }) => {
      if (tabId === this.#tabId && (status === "complete" || url)) this.#follow();
    });
    chrome.tabs.onRemoved.addListener((tabId) => this.#leave(tabId));
    chrome.permissions.onAdded.addListener(() => this.#follow());
    chrome.runtime.onMessage.addListener((message, { tab }) => {
      if (message.type === "started" && tab?.id === this.#tabId) this.#follow();
    });
    await this.#follow();
    await onHandoff("pdf", this.#windowId, (tabId) => this.#readPdf(tabId));
  }

  /** @param {File} file */
  openFile(file) {
    const held = this.#files.get(this.#tabId);
    if (!held?.file.opened) held?.file.close();
    const behind = held?.file.opened ? held : held?.behind;
    /** @type {Held} */
    const next = { file: new FileSource(this.#preferences, this.#onChange), address: "", behind };
    this.#files.set(this.#tabId, next);
    next.file.read(file).then(() => {
      if (!next.file.opened) return;
      next.behind?.file.close();
      delete next.behind;
    });
  }

  /** Opens the file in the reading view. A dropped file leaves the sidebar; a PDF's summary stays with its tab. */
  moveToReadingView() {
    const opened = this.file?.opened;
    if (!opened) return;
    showInReadingView(this.#tab, opened);
    if (!opened.url) this.closeFile();
  }

  closeFile() {
    // A file is still on show while it moves from a closed tab to the next.
    if (!this.file) {
      this.#orphan?.close();
      this.#orphan = null;
    }
    const { file, behind } = this.#files.get(this.#tabId) ?? {};
    file?.close();
    if (behind) this.#files.set(this.#tabId, behind);
    else this.#files.delete(this.#tabId);
    this.#onChange();
  }

  /** Connects to the tab that the sidebar should now show. */
  async #follow() {
    const signal = this.#nextConnection();
    const tab = await this.#findTab();
    if (signal.aborted) return;
    if (tab?.id === undefined) {
      if (!outlinedTab()) return;
      this.page ??= new PageSource(this.#tabId, this.#preferences, this.#onChange);
      this.#adoptOrphan();
      return this.page.showClosed();
    }
    const tabId = tab.id;
    if (!this.page || tabId !== this.#tabId) {
      this.page?.disconnect();
      this.page = new PageSource(tabId, this.#preferences, this.#onChange);
    }
    this.#tab = tab;
    const address = this.#files.get(tabId)?.address;
    if (address && address !== addressOf(tab)) this.#dropFile(tabId);
    this.#adoptOrphan();
    this.#onChange();
    const reconnect = () => setTimeout(() => this.#follow(), RECONNECT_MS);
    await this.page.connect(tab, () => this.#readPdf(tabId), reconnect, signal);
  }

  /** @returns {Promise<chrome.tabs.Tab | undefined>} */
  async #findTab() {
    const tabId = outlinedTab();
    if (tabId) return chrome.tabs.get(tabId).catch(() => undefined);
    return (await chrome.tabs.query({ active: true, windowId: this.#windowId }))[0];
  }

  /**
   * Handles a closed tab. A file that was dropped on it passes to the next tab.
   * @param {number} tabId one that has closed
   */
  #leave(tabId) {
    const held = this.#files.get(tabId);
    if (held && !held.address) {
      this.#orphan?.close();
      this.#orphan = held.file;
      this.#files.delete(tabId);
    } else this.#dropFile(tabId);
    if (this.#orphan || tabId === this.#tabId) this.#follow();
  }

  #adoptOrphan() {
    if (!this.#orphan || this.file) return;
    this.#files.set(this.#tabId, { file: this.#orphan, address: "" });
    this.#orphan = null;
  }

  /** @param {number} tabId */
  async #readPdf(tabId) {
    const tab = await chrome.tabs.get(tabId);
    if (tab.url) this.#newFile(tabId, addressOf(tab)).readTab(tabId, tab.url);
  }

  /** @param {number} tabId @param {string} address */
  #newFile(tabId, address) {
    this.#dropFile(tabId);
    const file = new FileSource(this.#preferences, this.#onChange);
    this.#files.set(tabId, { file, address });
    return file;
  }

  /** @param {number} tabId */
  #dropFile(tabId) {
    this.#files.get(tabId)?.file.close();
    this.#files.get(tabId)?.behind?.file.close();
    this.#files.delete(tabId);
  }
}

/** Returns a tab's URL without its fragment, or "" if Skimlight may not see it. @param {chrome.tabs.Tab} tab */
function addressOf({ url = "" }) {
  return url.split("#")[0];
}
