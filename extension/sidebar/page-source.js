// The sidebar's source for a web page, which it follows through a port to the content script.

/** @import { Preferences } from "../shared/preferences.js" */
/** @import { Choice, ChosenPassage, KnownTerm, Notice, PageUpdate, Place, Prompt, Selected, Snapshot, Span } from "../shared/types.js" */
/** @import { Source } from "./types.js" */
import { outlinedTab } from "../shared/panels.js";
import { openReadingView } from "../shared/reading-view.js";
import { replaceableSignal } from "../shared/signals.js";
import { accessTo } from "../shared/sites.js";
import { askableTab, connectToTab, injectIntoTab, sendToTab, WHY_RESTRICTED } from "../shared/tab-access.js";
import { pickFile } from "../ui/empty-state.js";

/**
 * The page in a tab, as its content script reports it.
 * @implements {Source}
 */
export class PageSource {
  /** @type {Snapshot | null} */
  snapshot = null;
  /** @type {Notice[]} */
  notices = [];
  /** @type {Prompt | null} */
  prompt = null;
  /** @type {Place | null} */
  position = null;
  /** @type {boolean | null} null while there is no page to highlight */
  highlighting = null;
  skimming = false;
  skimAmount = 1;
  /** @type {Selected | null} the text that was last selected */
  selected = null;
  url = "";
  /** Changes when another text is shown, but not with an anchor or a book's chapter. */
  textId = "";
  name = "";
  #tabId;
  #frameId = 0;
  /** Names the document that the port leads to. Empty while there is no port. */
  #connectedTo = "";
  #nextPort = replaceableSignal();
  #preferences;
  #onChange;

  /** @param {number} tabId @param {Preferences} preferences @param {() => void} onChange */
  constructor(tabId, preferences, onChange) {
    this.#preferences = preferences;
    this.#tabId = tabId;
    this.#onChange = onChange;
  }

  /**
   * Starts the tab's content script and subscribes to it, or sets a prompt if the tab is restricted.
   * @param {chrome.tabs.Tab} tab @param {() => void} readPdf
   * @param {() => void} onLost called when the page goes away @param {AbortSignal} signal
   */
  async connect(tab, readPdf, onLost, signal) {
    const access = await injectIntoTab(tab);
    if (signal.aborted) return;
    this.url = (access.kind === "page" ? access.fileUrl : null) ?? tab.url ?? "";
    this.prompt = access.kind === "page" ? null : promptFor(access.kind, tab, readPdf);
    if (access.kind !== "page") return this.#forget();
    this.textId = `${access.loadedAt} ${access.fileId ?? this.url.replace(/#(?![/!]).*/, "")}`;

    // A new address, such as an anchor, need not be a new document. A page drops its answers when its last port closes.
    const target = `${access.frameId} ${access.loadedAt}`;
    if (target === this.#connectedTo) return this.#onChange();
    this.#connectedTo = target;
    this.#frameId = access.frameId;
    const port = connectToTab(this.#tabId, access, "sidebar");
    this.#nextPort().addEventListener("abort", () => port.disconnect());
    port.onMessage.addListener((update) => this.#receive(update));
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      this.#forget();
      onLost();
    });
  }

  disconnect() {
    this.#nextPort();
    this.#connectedTo = "";
  }

  /** Says that the followed tab has closed. Only a sidebar in its own tab outlives the page. */
  showClosed() {
    this.prompt = { heading: "The page has been closed", text: "Open the sidebar again from another page." };
    this.#forget();
  }

  refresh() {
    sendToTab(this.#tabId, { type: "refresh" });
  }

  async wholeText() {
    return this.#connectedTo ? askableTab(this.#tabId, this.#frameId).wholeText() : null;
  }

  /** @param {ChosenPassage | null} passage */
  showPassage(passage) {
    if (passage && outlinedTab()) chrome.tabs.update(this.#tabId, { active: true });
    return askableTab(this.#tabId, this.#frameId).showPassage(passage);
  }

  /** @param {Span} span */
  showSpan(span) {
    sendToTab(this.#tabId, { type: "show-span", span }, this.#frameId);
  }

  /** @param {number} section @param {number} paragraph */
  showSection(section, paragraph) {
    sendToTab(this.#tabId, { type: "show-section", section, paragraph }, this.#frameId);
    if (outlinedTab()) chrome.tabs.update(this.#tabId, { active: true });
  }

  /** @param {KnownTerm} term @param {boolean} known */
  setKnown({ key, text, language, other_keys }, known) {
    const term = { key, text, language, other_keys };
    // Only a private window leaves this to the page, which may have gone by the time of an Undo.
    if (!this.#preferences.isPrivate) this.#preferences.setKnown(term, known);
    else sendToTab(this.#tabId, { type: "know", term, known }, this.#frameId);
  }

  /** @param {string} key @param {Partial<Choice>} choice */
  choose(key, choice) {
    sendToTab(this.#tabId, { type: "choose", key, choice }, this.#frameId);
  }

  /** @returns {Promise<import("../shared/notebook.js").Quotation | null>} */
  quoteSelection() {
    const asking = chrome.tabs.sendMessage(this.#tabId, { type: "quote-selection" }, { frameId: this.#frameId });
    return asking.catch(() => null);
  }

  /** @param {boolean} on */
  setHighlighting(on) {
    sendToTab(this.#tabId, { type: "highlight", on });
  }

  /** @param {boolean} on */
  setSkimming(on) {
    sendToTab(this.#tabId, { type: "skim", on }, this.#frameId);
  }

  /** @param {number} amount */
  setSkimAmount(amount) {
    sendToTab(this.#tabId, { type: "skim-amount", amount }, this.#frameId);
  }

  /** @param {PageUpdate} update */
  #receive(update) {
    if (update.type === "snapshot") ({ snapshot: this.snapshot, name: this.name } = update);
    else if (update.type === "position") this.position = update.place;
    else if (update.type === "selection") this.selected = update.selected;
    else {
      ({ highlighting: this.highlighting, notices: this.notices } = update.status);
      ({ on: this.skimming, amount: this.skimAmount } = update.status.skim);
    }
    this.#onChange();
  }

  #forget() {
    this.disconnect();
    this.snapshot = this.position = this.selected = this.highlighting = null;
    this.notices = [];
    this.textId = "";
    this.#onChange();
  }
}

/**
 * Builds the message and buttons for a tab that cannot be read.
 * @param {keyof typeof WHY_RESTRICTED} kind @param {chrome.tabs.Tab} tab @param {() => void} summarise @returns {Prompt}
 */
function promptFor(kind, tab, summarise) {
  const text = WHY_RESTRICTED[kind];
  const heading = "This is a PDF";
  const read = { label: "Read with highlights", run: () => openReadingView(tab, { url: tab.url }), isMain: true };
  const outline = { label: "Summarise this PDF", run: summarise };
  if (kind === "pdf") return { heading, text, actions: [read, outline] };
  if (kind === "private-pdf") return { heading, text, actions: [outline] };
  if (kind === "local-pdf") return { heading, text, actions: [{ label: "Choose the file…", run: pickFile }] };
  if (kind === "empty" || kind === "own") return { heading: "Nothing to outline", text };
  if (kind !== "locked") {
    // In Firefox, a PDF whose name does not give it away looks like any other closed page.
    const actions = tab.url?.startsWith("http") ? [{ label: "It is a PDF: summarise it", run: summarise }] : [];
    return { heading: "This page cannot be read", text, actions };
  }
  const run = () => chrome.permissions.request(accessTo("*"));
  return { heading: "Outline this page?", text, actions: [{ label: "Let the sidebar read every site", run }] };
}
