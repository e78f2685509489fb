/** @import { Preferences } from "../shared/preferences.js" */
import { onHandoff } from "../shared/handoff.js";
import { ignoreAbort, sleep, takingTurns } from "../shared/signals.js";
import { FileSource } from "./file-source.js";
import { PageSource } from "./page-source.js";

const RECONNECT_MS = 300;

/** Follows the window's active tab, and knows what to show for it: a file opened there, or else its page. */
export class Sources {
  /** @type {PageSource | null} */
  page = null;
  /** @type {Map<number, {file: FileSource, address: string}>} by tab, with the address that the tab had then */
  #files = new Map();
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
    chrome.tabs.onActivated.addListener(({ windowId }) => windowId === this.#windowId && this.#follow());
    chrome.tabs.onUpdated.addListener((tabId, { status, url }) => {
      if (tabId === this.#tabId && (status === "complete" || url)) this.#follow();
    });
    chrome.tabs.onRemoved.addListener((tabId) => this.#dropFile(tabId));
    chrome.permissions.onAdded.addListener(() => this.#follow());
    chrome.runtime.onMessage.addListener((message, { tab }) => {
      if (message.type === "started" && tab?.id === this.#tabId) this.#follow();
    });
    await this.#follow();
    await onHandoff("pdf", this.#windowId, (tabId) => this.#readPdf(tabId));
  }

  /** @param {File} file */
  openFile(file) {
    if (this.#tab) this.#newFile(this.#tab).read(file);
  }

  closeFile() {
    this.#dropFile(this.#tabId);
    this.#onChange();
  }

  async #follow() {
    const signal = this.#nextConnection();
    const [tab] = await chrome.tabs.query({ active: true, windowId: this.#windowId });
    if (signal.aborted || tab?.id === undefined) return;
    const tabId = tab.id;
    if (!this.page || tabId !== this.#tabId) this.page = new PageSource(tabId, this.#onChange);
    this.#tab = tab;
    const address = this.#files.get(tabId)?.address;
    if (address && address !== addressOf(tab)) this.#dropFile(tabId);
    this.#onChange();
    const reconnect = () => sleep(RECONNECT_MS, signal).then(() => this.#follow(), ignoreAbort);
    await this.page.connect(tab, () => this.#readPdf(tabId), reconnect, signal);
  }

  /** @param {number} tabId */
  async #readPdf(tabId) {
    const tab = await chrome.tabs.get(tabId);
    if (tab.url) this.#newFile(tab).readTab(tabId, tab.url);
  }

  /** @param {chrome.tabs.Tab} tab */
  #newFile(tab) {
    const tabId = tab.id ?? chrome.tabs.TAB_ID_NONE;
    this.#dropFile(tabId);
    const file = new FileSource(this.#preferences, this.#onChange);
    this.#files.set(tabId, { file, address: addressOf(tab) });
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
