/** @import { Preferences } from "../shared/preferences.js" */
import { onHandoff, outlinedTab } from "../shared/panels.js";
import { showInReadingView } from "../shared/reading-view.js";
import { ignoreAbort, sleep, takingTurns } from "../shared/signals.js";
import { FileSource } from "./file-source.js";
import { PageSource } from "./page-source.js";

const RECONNECT_MS = 300;

/** Follows the window's active tab, and knows what to show for it: a file opened there, or else its page. */
export class Sources {
  /** @type {PageSource | null} */
  page = null;
  /** @type {Map<number, {file: FileSource, address: string}>} by tab, with a PDF's address; a dropped file has none */
  #files = new Map();
  /** @type {FileSource | null} a dropped file whose tab has closed, on its way to the next tab */
  #stray = null;
  /** @type {chrome.tabs.Tab | null} */
  #tab = null;
  #nextConnection = takingTurns();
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
    this.#newFile(this.#tabId, "").read(file);
  }

  /** A dropped file moves there. A PDF's summary stays with the PDF's own tab. */
  moveToReadingView() {
    const opened = this.file?.opened;
    if (!opened) return;
    showInReadingView(this.#tab, opened);
    if (!opened.url) this.closeFile();
  }

  closeFile() {
    // A file is still on show while it moves from a closed tab to the next.
    if (!this.file) {
      this.#stray?.close();
      this.#stray = null;
    }
    this.#dropFile(this.#tabId);
    this.#onChange();
  }

  async #follow() {
    const signal = this.#nextConnection();
    const tab = await this.#findTab();
    if (signal.aborted) return;
    if (tab?.id === undefined) {
      if (!outlinedTab()) return;
      this.page ??= new PageSource(this.#tabId, this.#preferences, this.#onChange);
      this.#adoptStray();
      return this.page.showClosed();
    }
    const tabId = tab.id;
    if (!this.page || tabId !== this.#tabId) this.page = new PageSource(tabId, this.#preferences, this.#onChange);
    this.#tab = tab;
    const address = this.#files.get(tabId)?.address;
    if (address && address !== addressOf(tab)) this.#dropFile(tabId);
    this.#adoptStray();
    this.#onChange();
    const reconnect = () => sleep(RECONNECT_MS, signal).then(() => this.#follow(), ignoreAbort);
    await this.page.connect(tab, () => this.#readPdf(tabId), reconnect, signal);
  }

  /** @returns {Promise<chrome.tabs.Tab | undefined>} */
  async #findTab() {
    const tabId = outlinedTab();
    if (tabId) return chrome.tabs.get(tabId).catch(() => undefined);
    return (await chrome.tabs.query({ active: true, windowId: this.#windowId }))[0];
  }

  /** @param {number} tabId one that has closed */
  #leave(tabId) {
    const held = this.#files.get(tabId);
    if (held && !held.address) {
      this.#stray?.close();
      this.#stray = held.file;
      this.#files.delete(tabId);
    } else this.#dropFile(tabId);
    if (this.#stray || tabId === this.#tabId) this.#follow();
  }

  #adoptStray() {
    if (!this.#stray || this.file) return;
    this.#files.set(this.#tabId, { file: this.#stray, address: "" });
    this.#stray = null;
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
    this.#files.delete(tabId);
  }
}

/** Empty for a tab that Skimlight may not see. @param {chrome.tabs.Tab} tab */
function addressOf({ url = "" }) {
  return url.split("#")[0];
}
