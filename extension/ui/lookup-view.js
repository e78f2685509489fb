// Shows a term's lookup: the explanation that fits or the meanings to pick from, and the way to ask the live wiki.

/** @import { AlwaysAsk, Answers, Choice, Notice, Offer, Query, Question, ServerStatus } from "../shared/types.js" */
import { request, requestWithRetry } from "../shared/client.js";
import { bestExplanation, correctedIn, meantBy, offersIn } from "../shared/meaning.js";
import { isTransient, noticeOf } from "../shared/problem.js";
import { ignoreAbort, sleep } from "../shared/signals.js";
import { loadSettings } from "../shared/storage.js";
import { button, el, fill } from "./dom.js";
import { isUnderWay } from "./download.js";
import { choiceNote, explanationView, offerView } from "./explanation-views.js";
import { otherLanguage } from "./index-offer.js";
import { noticeView } from "./notices.js";

const POLL_MS = 2000;

/**
 * @typedef {object} LookupOptions where a lookup is shown
 * @property {boolean} isPrivate
 * @property {(change: Partial<Choice>) => void} choose makes a change hold for the page
 * @property {(term: string) => void} [search] looks another term up. It is given only where the user gave the term, who
 *   may have misspelt it or want any of its senses
 * @property {boolean} [mayBeQuestion] then Wikipedia is asked only by its button, unless the index has an article of that name
 * @property {() => void} [onNothing] called if there is no explanation to state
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
  #local = { results: [], dictionary: [], correction: null, notices: [] };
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
    if (this.#asksByItself()) this.#ask();
    else this.#render();
    // A failure here leaves the answer that is on show.
    this.#awaitIndex().catch(() => {});
  }

  /** Waits for the server to answer, and returns its status. */
  #status() {
    return requestWithRetry("status", { private: this.#options.isPrivate, poll: true }, this.#signal, () => {});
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
    // The study sheet never asks, so what the wiki gave is kept with the page's choices.
    const live = this.#live && bestExplanation({ ...this.#live, dictionary: [] });
    if (live) this.#settle({ live });
    else this.#render();
  }

  /** Whether the user's options have the live wiki asked for this lookup, with no press of the button. */
  #asksByItself() {
    const { query, onWikipedia } = this.#question;
    if (this.#choice.picked || this.#choice.live) return false;
    const isTitle = this.#local.results.some(({ match }) => match === "exact" || match === "sense");
    if (this.#options.mayBeQuestion && !isTitle) return false;
    if (this.#alwaysAsk === "wikipedia") return onWikipedia;
    if (this.#alwaysAsk !== "when-missing") return this.#alwaysAsk === "everywhere";
    return !bestExplanation(this.#local) && !this.#correction() && !isOwnSubject(query);
  }

  /** A page's own term is no typo: "NAIRU" must not be explained as Nauru. */
  #correction() {
    return (this.#options.search && this.#local.correction) || null;
  }

  /** Changes what the term means on this page, and redraws. @param {Partial<Choice>} change */
  #settle(change) {
    this.#choice = { ...this.#choice, ...change };
    this.#options.choose(change);
    this.#render();
  }

  #render() {
    const { search, onNothing } = this.#options;
    const { language, term } = this.#question.query;
    const { picked } = this.#choice;
    const meant = meantBy(this.#choice, this.#local);
    const correction = meant || picked ? null : this.#correction();
    const corrected = correction ? correctedIn(this.#local) : null;
    // A card that states a meaning offers the others only after "Not this".
    const isOpen = Boolean(search) || !meant;
    const answers = this.#live ? [this.#live, this.#local] : [this.#local];
    // What was refused comes back only by "Undo".
    const shown = meant ?? corrected ?? meantBy({ ...this.#choice, picked: null }, this.#local);
    const offers = isOpen ? offersIn(answers, shown, Boolean(search)) : [];
    const isEmpty = !meant && !picked && !correction && offers.every(({ name }) => ["head", "related"].includes(name));
    const note = picked === "none" ? "No meaning is chosen." : "You chose this meaning.";
    if (!meant && !picked) onNothing?.();
    this.#show(
      meant && explanationView(meant, language, () => this.#settle({ picked: "none" }), search ? "" : term),
      picked && choiceNote(note, () => this.#settle({ picked: null })),
      correction && search && correctionView(correction, language, search),
      corrected && explanationView(corrected, language, null),
      isEmpty && el("p", { class: "muted nothing" }, this.#whyNothing()),
      ...this.#offerViews(offers, Boolean(meant ?? corrected)),
      ...this.#failures.map(noticeView),
      (isOpen || this.#isAsking) && this.#askView(),
    );
  }

  /**
   * Lists the meanings to pick from. They are folded away if the term is explained already, by a source or by the text.
   * @param {Offer[]} offers @param {boolean} isStated whether a source's explanation is on show
   */
  #offerViews(offers, isStated) {
    const { quote, query } = this.#question;
    const { picked, refusesQuote } = this.#choice;
    const lists = offers.map((offer) => offerView(offer, query.language, (picked) => this.#settle({ picked })));
    const isExplained = isStated || (quote?.defines && !refusesQuote && picked !== "none");
    if (lists.length === 0 || !isExplained) return lists;
    const summary = el("summary", {}, isStated ? "Other meanings" : "Possible meanings");
    const fold = el("details", { class: "other-meanings fold" }, summary, ...lists);
    fold.open = Boolean(this.view.querySelector(".other-meanings[open], :scope > .senses"));
    return [fold];
  }

  #whyNothing() {
    const { term, link } = this.#question.query;
    const source = this.#live ? this.#wiki : "Your index";
    if (isOwnSubject(this.#question.query)) return "It is the subject of this page.";
    const { name, isMissing, isComing } = this.#index;
    if (!this.#live && isComing) return `The ${name} index is on its way. Skimlight will look again when it is ready.`;
    if (!this.#live && isMissing) return `You have no ${name} index to look it up in.`;
    if (link && link.toLowerCase() !== term.toLowerCase())
      return `This page links it to “${link}”. ${source} has no article of that name.`;
    return `${source} has no article on “${term}”.`;
  }

  /** The button that asks the live wiki, with what it would send. */
  #askView() {
    if (this.#isAsking) return el("p", { class: "muted loading" }, `Asking ${this.#wiki}…`);
    if (this.#live) return el("p", { class: "ask muted" }, `${this.#wiki} was asked.`);
    const { query } = this.#question;
    const sendsLink = query.link && !isOwnSubject(query) && query.link.toLowerCase() !== query.term.toLowerCase();
    return el(
      "p",
      { class: "ask muted" },
      button(`Ask ${this.#wiki}`, "inline ask-live", () => this.#ask()),
      `Sends only ${sendsLink ? `“${query.link}”` : "the term"}.`,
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

/** Whether the term is the subject of the wiki page that is being read. @param {Query} query */
function isOwnSubject({ link, exclude }) {
  return Boolean(link) && link === exclude;
}

/** @param {string} correction @param {string} lang @param {(term: string) => void} search */
function correctionView(correction, lang, search) {
  const word = button(el("span", { dir: "auto", lang }, correction), "inline", () => search(correction));
  return el("p", { class: "spelling" }, "Did you mean ", word, "?");
}
