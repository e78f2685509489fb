// Shows a term's lookup: its explanation, other meanings, and the button that asks the live wiki.

/** @import { AlwaysAsk, Answers, Choice, Explanation, Notice, Question, ServerStatus } from "../shared/types.js" */
import { request, requestWithRetry } from "../shared/client.js";
import { alternatives, bestExplanation, fromArticle } from "../shared/meaning.js";
import { isTransient, noticeOf } from "../shared/problem.js";
import { ignoreAbort, sleep } from "../shared/signals.js";
import { loadSettings, saveSettings } from "../shared/storage.js";
import { button, el, fill, link } from "./dom.js";
import { isUnderWay } from "./download.js";
import { otherLanguage } from "./index-offer.js";
import { noticeView } from "./notices.js";

const POLL_MS = 2000;

/**
 * @typedef {object} LookupOptions where a lookup is shown
 * @property {boolean} isPrivate
 * @property {(choice: Choice | null) => void} choose makes a meaning hold for the page
 * @property {boolean} [isSearch] the user gave the term, who may have misspelt it or want any of its senses
 * @property {() => void} [onNothing] called if there is no explanation to show
 */

/**
 * The explanation that fits a term, its other meanings, and a way to ask the live wiki. It fills itself in.
 * @param {Question} question @param {LookupOptions} options @param {AbortSignal} signal
 */
export function lookupView(question, options, signal) {
  const lookup = new Lookup(question, options, signal);
  lookup.start();
  return lookup.view;
}

class Lookup {
  view = el("div", { class: "lookup", "aria-live": "polite", tabindex: "-1" });
  /** @type {Answers["lookup"]} */
  #local = { results: [], dictionary: [], notices: [] };
  /** @type {Answers["lookup"] | null} */
  #live = null;
  /** @type {Notice[]} */
  #failures = [];
  /** @type {AlwaysAsk} */
  #alwaysAsk = "never";
  #wiki = "Wikipedia";
  #index = { name: "English", isMissing: false, isComing: false };
  #isAsking = false;
  #choice;
  #question;
  #options;
  #signal;

  /** @param {Question} question @param {LookupOptions} options @param {AbortSignal} signal */
  constructor(question, options, signal) {
    this.#question = question;
    this.#choice = question.choice;
    this.#options = options;
    this.#signal = signal;
  }

  async start() {
    const { isPrivate, onNothing } = this.#options;
    /** @param {Notice} problem */
    const fail = (problem) => {
      onNothing?.();
      this.#show(noticeView(problem));
    };
    this.#show(el("p", { class: "muted loading" }, "Looking it up…"));
    try {
      const [answer, status, settings] = await Promise.all([
        requestWithRetry("lookup", this.#body(false), this.#signal, fail),
        requestWithRetry("status", { private: isPrivate }, this.#signal, fail),
        loadSettings(),
      ]);
      this.#local = answer;
      this.#failures = failuresIn(answer);
      this.#index = indexIn(status, this.#question.query.language);
      this.#wiki = (otherLanguage(status, this.#question.query.language) ?? status).wiki || this.#wiki;
      // Nothing leaves a private window unless the user presses the button there.
      if (!isPrivate) this.#alwaysAsk = settings.alwaysAsk;
    } catch (error) {
      if (!this.#signal.aborted) fail(noticeOf(error));
      return;
    }
    if (!this.#choice && asksAutomatically(this.#alwaysAsk, this.#question)) this.#ask();
    else this.#render();
    // A failure here leaves the answer that is on show.
    this.#awaitIndex().catch(() => {});
  }

  /** Waits for the server to answer, and returns its status. */
  #status() {
    return requestWithRetry("status", { private: this.#options.isPrivate }, this.#signal, () => {});
  }

  /** Follows an index that is being downloaded, and looks the term up again once it is ready. */
  async #awaitIndex() {
    if (!this.#index.isComing) return;
    let index = this.#index;
    while (index.isComing) {
      await sleep(POLL_MS, this.#signal);
      index = indexIn(await this.#status(), this.#question.query.language);
    }
    if (!index.isMissing) this.#local = await requestWithRetry("lookup", this.#body(false), this.#signal, () => {});
    this.#index = index;
    this.#render();
  }

  /** Takes a notice about the server away once it answers. Wikipedia is asked again only if the user presses again. */
  async #awaitServer() {
    await sleep(POLL_MS, this.#signal);
    await this.#status();
    this.#failures = this.#failures.filter((notice) => !isTransient(notice));
    this.#render();
  }

  /** @param {boolean} live */
  #body(live) {
    return { ...this.#question.query, live, private: this.#options.isPrivate };
  }

  async #ask() {
    this.#isAsking = true;
    this.#render();
    try {
      const answer = await request("lookup", this.#body(true), this.#signal);
      this.#failures = failuresIn(answer);
      if (!answer.notices.some(({ code }) => code === "live-unavailable")) this.#live = answer;
    } catch (error) {
      if (this.#signal.aborted) return;
      this.#failures = [noticeOf(error)];
      if (this.#failures.some(isTransient)) this.#awaitServer().catch(ignoreAbort);
    }
    this.#isAsking = false;
    if (this.#choice?.picked) this.#render();
    else this.#settle(this.#liveChoice() ?? this.#choice);
  }

  /**
   * Returns the live wiki's fitting article as a choice, so that the study sheet, which never asks live, gets it too.
   */
  #liveChoice() {
    const article = this.#live?.results.find(({ fits }) => fits);
    return article ? { ...fromArticle(article), picked: false } : null;
  }

  /** Makes a choice the term's meaning on this page, and redraws. @param {Choice | null} choice */
  #settle(choice) {
    if (choice !== this.#choice) this.#options.choose(choice);
    this.#choice = choice;
    this.#render();
  }

  /** @param {AlwaysAsk} where */
  #askAlways(where) {
    this.#alwaysAsk = where;
    saveSettings({ alwaysAsk: where });
    if (this.#live) this.#render();
    else this.#ask();
  }

  #render() {
    const { isSearch = false, onNothing } = this.#options;
    const meant = this.#choice ?? bestExplanation(this.#local);
    const { guess, others, areRelated } = alternatives(this.#live ?? this.#local, meant, isSearch);
    const shown = meant ?? guess;
    /** @param {Explanation} choice */
    const pick = (choice) => this.#settle({ ...choice, picked: true });
    const undo = button("Undo", "inline unpick", () => this.#settle(this.#liveChoice()));
    if (!shown) onNothing?.();
    this.#show(
      guess && el("p", { class: "label spelling" }, "Did you mean"),
      shown
        ? explanationView(shown, this.#question.query.language)
        : el("p", { class: "muted nothing" }, this.#whyNothing()),
      this.#choice?.picked && el("p", { class: "picked muted" }, "You chose this meaning.", undo),
      others.length > 0 && choicesView(areRelated ? "Related articles" : "Other meanings", others, isSearch, pick),
      ...this.#failures.map(noticeView),
      this.#offer(),
    );
  }

  #whyNothing() {
    const { term, link, exclude } = this.#question.query;
    const source = this.#live ? this.#wiki : "Your index";
    if (link && link === exclude) return "It is the subject of this page.";
    const { name, isMissing, isComing } = this.#index;
    if (!this.#live && isComing) return `The ${name} index is on its way. Skimlight will look again when it is ready.`;
    if (!this.#live && isMissing) return `You have no ${name} index to look it up in.`;
    if (link && link.toLowerCase() !== term.toLowerCase())
      return `This page links it to “${link}”. ${source} has no article of that name.`;
    const hasNamesake = (this.#live ?? this.#local).results.some(({ match }) => match === "exact");
    return `${source} has no article ${hasNamesake ? "that fits this use of" : "on"} “${term}”.`;
  }

  #offer() {
    if (this.#isAsking) return el("p", { class: "muted loading" }, `Asking ${this.#wiki}…`);
    const offersAlways = !this.#options.isPrivate && !asksAutomatically(this.#alwaysAsk, this.#question);
    return askView(
      this.#wiki,
      this.#question,
      this.#live ? null : () => this.#ask(),
      offersAlways ? (where) => this.#askAlways(where) : null,
    );
  }

  /**
   * Replaces the content. Focus moves to the container first, since the focused button is about to be removed.
   * @param {import("./dom.js").Child[]} children
   */
  #show(...children) {
    if (this.view.matches(":focus-within")) this.view.focus({ preventScroll: true });
    fill(this.view, ...children);
  }
}

/** Says whether a language has an index, or is getting one. @param {ServerStatus} status @param {string} code */
function indexIn(status, code) {
  const other = otherLanguage(status, code);
  const isMissing = other ? other.articles === 0 : status.knowledge.kind === "vectors";
  return { name: other?.name ?? "English", isMissing, isComing: isMissing && isUnderWay((other ?? status).download) };
}

/** @param {Answers["lookup"]} answer */
function failuresIn({ notices }) {
  return notices.filter(({ code }) => code !== "not-found" && code !== "no-index");
}

/** Whether "Always ask" applies to this lookup. @param {AlwaysAsk} alwaysAsk @param {Question} question */
function asksAutomatically(alwaysAsk, { onWikipedia }) {
  return alwaysAsk === "everywhere" || (alwaysAsk === "wikipedia" && onWikipedia);
}

/**
 * The offer to ask the live wiki, now or from now on. An action that is null is not offered.
 * @param {string} wiki its name @param {Question} question
 * @param {(() => void) | null} ask @param {((where: AlwaysAsk) => void) | null} alwaysAsk
 */
function askView(wiki, { query, onWikipedia }, ask, alwaysAsk) {
  const { term, link } = query;
  const sent = link && link.toLowerCase() !== term.toLowerCase() ? `“${link}”` : "its name";
  return el(
    "div",
    { class: "ask" },
    ask && button(`Ask ${wiki}`, "ask-live", ask),
    el("span", { class: "muted" }, ask ? `Sends only ${sent}.` : `${wiki} was asked.`),
    alwaysAsk &&
      el(
        "p",
        { class: "always muted" },
        "Always ask:",
        onWikipedia && button("on Wikipedia’s pages", "inline always-wikipedia", () => alwaysAsk("wikipedia")),
        button("everywhere", "inline always-everywhere", () => alwaysAsk("everywhere")),
      ),
  );
}

/** An article's summary or a dictionary's sense, with its credit. @param {Explanation} explanation @param {string} lang */
function explanationView({ kind, title, text, url, source, licence, licenceUrl }, lang) {
  return el(
    "div",
    { class: kind },
    el("p", { class: "source", lang }, link(title, url)),
    el("p", { class: "summary", dir: "auto", lang }, text),
    el("p", { class: "credit muted" }, source, licence && " · ", licence && link(licence, licenceUrl)),
  );
}

/**
 * Lists the meanings that the user may pick, in a `details` element so that none is taken for the answer.
 * @param {string} heading @param {Explanation[]} choices @param {boolean} isOpen @param {(choice: Explanation) => void} pick
 */
function choicesView(heading, choices, isOpen, pick) {
  const rows = choices.map((choice) => {
    const label = el("span", { dir: "auto" }, el("strong", {}, choice.title), " ", choice.text);
    const row = button(label, "chip", () => pick(choice));
    row.title = choice.text;
    return row;
  });
  const view = el(
    "details",
    { class: "senses fold" },
    el("summary", {}, `${heading} (${rows.length})`),
    el("div", {}, ...rows),
  );
  view.open = isOpen;
  return view;
}
