// The sidebar's source for a file, which it has the server read and analyse.

/** @import { Preferences } from "../shared/preferences.js" */
/** @import { Choice, ChosenPassage, KnownTerm, Notice, Opened, Place, Prompt, Span } from "../shared/types.js" */
/** @import { Source } from "./types.js" */
import { fingerprintOf } from "../reading/bookmark.js";
import { Analysis } from "../shared/analysis.js";
import { IS_FIREFOX } from "../shared/browser.js";
import { Choices } from "../shared/choices.js";
import { downloadFile, readFile, refusalOf } from "../shared/files.js";
import { fileName } from "../shared/kept-text.js";
import { pageAt } from "../shared/pages.js";
import { noticeOf } from "../shared/problem.js";
import { replaceableSignal } from "../shared/signals.js";
import { permissionPrompt } from "../ui/empty-state.js";

/** Whether the PDF viewer follows `#page=`. Chrome's needs a reload, which would lose a PDF whose link has expired. */
const VIEWER_TURNS_PAGES = IS_FIREFOX;

/**
 * A dropped file, or the PDF in a tab. The sidebar holds its text, in memory only.
 * @implements {Source}
 */
export class FileSource {
  /** @type {Prompt | null} */
  prompt = null;
  /** @type {Place | null} */
  position = null;
  url = "";
  name = "";
  /** @type {Opened | null} */
  opened = null;
  /** @type {Analysis | null} */
  #analysis = null;
  /** @type {Notice | null} */
  #problem = null;
  /** @type {number | null} the tab that shows this file, if one does */
  #tabId = null;
  #choices = new Choices();
  #refreshed = false;
  #open = new AbortController();
  #nextAnalysis = replaceableSignal(this.#open.signal);
  #preferences;
  #onChange;

  /** @param {Preferences} preferences @param {() => void} onChange */
  constructor(preferences, onChange) {
    this.#preferences = preferences;
    this.#onChange = onChange;
    preferences.onChange(onChange, this.#open.signal);
  }

  get snapshot() {
    return this.#analysis?.snapshot(this.#choices.entries, this.#preferences) ?? null;
  }

  get skimAmount() {
    return this.#preferences.settings.skim;
  }

  get notices() {
    return this.#problem ? [this.#problem] : (this.#analysis?.notices ?? []);
  }

  /** @param {number} tabId @param {string} url */
  async readTab(tabId, url) {
    this.#tabId = tabId;
    this.url = url.split("#")[0];
    this.#setState({ heading: "Fetching the PDF…", text: "", isBusy: true }, null);
    try {
      await this.read(await downloadFile(this.url, this.#open.signal));
    } catch (error) {
      const problem = noticeOf(error);
      if (problem.code !== "site-not-allowed") return this.#setState(null, problem);
      const retry = () => this.readTab(tabId, url);
      this.#setState(permissionPrompt(url, retry), null);
    }
  }

  /** @param {File} file */
  async read(file) {
    this.#setState({ heading: "Reading…", text: file.name, isBusy: true }, null);
    try {
      const text = await readFile(file, this.#open.signal, (problem) => this.#setState(this.prompt, problem));
      if (!this.#preferences.isPrivate) this.name = fileName(await fingerprintOf(file), null);
      this.opened = { file, url: this.url, text };
      this.#analyse(text.document);
    } catch (error) {
      this.#setState(null, refusalOf(file.name, noticeOf(error)));
    }
  }

  refresh() {
    if (this.#refreshed || !this.#analysis) return;
    this.#refreshed = true;
    this.#analyse(this.#analysis.document);
  }

  close() {
    this.#open.abort();
  }

  async wholeText() {
    return this.#analysis?.document ?? null;
  }

  /** There is no page to mark, so the outline shows where it is. @param {ChosenPassage | null} passage */
  async showPassage(passage) {
    if (passage) this.#turnTo(passage.span);
    return true;
  }

  /** @param {Span} span */
  showSpan(span) {
    this.#turnTo(span);
  }

  /** @param {number} section @param {number} paragraph */
  showSection(section, paragraph) {
    this.#turnTo({ section, paragraph, start: 0 });
  }

  /** @param {number} skim */
  setSkimAmount(skim) {
    this.#preferences.change({ skim });
  }

  /** @param {KnownTerm} term @param {boolean} known */
  setKnown(term, known) {
    this.#preferences.setKnown(term, known);
  }

  /** @param {string} key @param {Partial<Choice>} choice */
  choose(key, choice) {
    this.#choices.change(key, choice);
    this.#onChange();
  }

  /** @param {[string, Choice][]} choices */
  restoreChoices(choices) {
    for (const [key, choice] of choices) this.#choices.change(key, choice);
    this.#onChange();
  }

  /** @param {import("../shared/types.js").TextDocument} document */
  #analyse(document) {
    this.#analysis = new Analysis(document, this.#preferences.isPrivate, this.#onChange);
    this.#setState(null, null);
    return this.#analysis.complete(true, this.#nextAnalysis());
  }

  /** @param {import("../shared/types.js").Position} position */
  #turnTo(position) {
    const page = this.#analysis && pageAt(this.#analysis.document, position)?.number;
    if (page && this.#tabId !== null && VIEWER_TURNS_PAGES)
      chrome.tabs.update(this.#tabId, { url: `${this.url}#page=${page}` });
    this.position = position;
    this.#onChange();
  }

  /** @param {Prompt | null} prompt @param {Notice | null} problem */
  #setState(prompt, problem) {
    this.prompt = prompt;
    this.#problem = problem;
    this.#onChange();
  }
}
