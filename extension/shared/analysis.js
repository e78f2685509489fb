// Fetches a document's key terms, highlights and section summaries from the server.

/** @import { Preferences } from "./preferences.js" */
/** @import { BriefSentence, Candidate, Gist, Notice, SectionSummary, Snapshot, Term, TextDocument, Wiki } from "./types.js" */
import { requestWithRetry } from "./client.js";
import { keysOf } from "./preferences.js";
import { noticeOf } from "./problem.js";

/** So many key terms are always listed. Later ones are listed only if they are worth studying. */
const KEY_TERMS = 30;
const TERMS_TO_ASK_FOR = 60;
/** The share of the best term's score that makes a term worth studying. */
const QUALITY_LINE = 0.4;
/** The best score counts for no more than this, so that one sure term does not rule out all the rest. */
const HIGHEST_BEST = 0.5;
const PHRASES_SHOWN = 5;
/** The extra phrases replace those that the user has marked as known. */
const PHRASES_TO_ASK_FOR = PHRASES_SHOWN + 3;
/** Sections in the first request, so that the top of the sidebar fills at once. Later requests double the total. */
const FIRST_PART = 12;

/** Gathers the server's answers about one unchanging document. */
export class Analysis {
  /** @type {Term[] | null} */
  terms = null;
  /** The language that the server used. The document's own is only a hint. */
  language = "en";
  /** @type {Candidate[]} */
  candidates = [];
  /** @type {(SectionSummary | null)[]} */
  sections;
  /** @type {BriefSentence[]} */
  brief = [];
  /** @type {Notice | null} */
  problem = null;
  /** @type {Notice[]} */
  #notices = [];
  /** @type {string[]} */
  #worthStudying = [];
  #body;
  #wiki;
  #onChange;

  /** @param {TextDocument} document @param {boolean} isPrivate @param {() => void} onChange @param {Wiki | null} wiki */
  constructor(document, isPrivate, onChange, wiki = null) {
    this.#wiki = wiki;
    this.#body = { ...document, private: isPrivate };
    this.document = document;
    this.sections = document.sections.map(() => null);
    this.#onChange = onChange;
  }

  get notices() {
    return this.problem ? [this.problem] : this.#notices;
  }

  /**
   * Returns the answers so far, without known terms and phrases.
   * @param {Snapshot["choices"]} choices @param {Preferences} [preferences] without them, no term is known
   * @returns {Snapshot}
   */
  snapshot(choices, preferences) {
    const { document, language, brief } = this;
    /** @param {string} key */
    const isKnown = (key) => preferences?.knows(key, language) ?? false;
    const terms = this.terms?.filter((term) => !keysOf(term).some(isKnown)) ?? null;
    const topics = this.terms?.slice(0, KEY_TERMS).map((term) => term.text) ?? [];
    const sections = this.sections.map((summary) => summary && withoutKnown(summary, isKnown));
    const known = preferences?.knownKeys(language) ?? [];
    const worthStudying = this.#worthStudying;
    return { document, language, terms, sections, brief, topics, worthStudying, known, wiki: this.#wiki, choices };
  }

  /**
   * Asks for whatever is still missing. Never rejects: a failure becomes `problem`.
   * @param {boolean} withOutline @param {AbortSignal} signal
   */
  async complete(withOutline, signal) {
    try {
      if (!this.terms) await this.#fetchTerms(signal);
      while (withOutline && this.sections.includes(null)) await this.#fetchSections(signal);
    } catch (error) {
      if (!signal.aborted) this.#report(noticeOf(error));
    }
  }

  /** @param {AbortSignal} signal */
  async #fetchTerms(signal) {
    const body = { ...this.#body, method: "study", top: TERMS_TO_ASK_FOR };
    const answer = await requestWithRetry("terms", body, signal, this.#report);
    if (!answer.notices.some(({ code }) => code === "unsupported-language")) this.language = answer.language || "en";
    const worthy = answer.terms.filter((term) => isWorthStudying(term, answer.terms[0]));
    this.#worthStudying = worthy.map(({ key }) => key);
    this.terms = answer.terms.filter((term, rank) => rank < KEY_TERMS || worthy.includes(term));
    this.candidates = answer.highlights;
    this.#notices = answer.notices;
    this.#report(null);
  }

  /** @param {AbortSignal} signal */
  async #fetchSections(signal) {
    const missing = this.sections.flatMap((summary, index) => (summary ? [] : [index]));
    const only = missing.slice(0, Math.max(FIRST_PART, this.sections.length - missing.length));
    const body = { ...this.#body, top: PHRASES_TO_ASK_FOR, only, measures: false };
    const { sections, brief = [] } = await requestWithRetry("sections", body, signal, this.#report);
    for (const index of only) this.sections[index] = sections[index];
    // Every answer has the whole document's brief, so it shows with the first.
    this.brief = brief;
    this.#report(null);
  }

  /** @param {Notice | null} problem */
  #report = (problem) => {
    if (problem && problem.message === this.problem?.message) return;
    this.problem = problem;
    this.#onChange();
  };
}

/** Whether a term reaches the line of quality, and the text explains it. @param {Term} term @param {Term} best */
function isWorthStudying({ score, sentence }, best) {
  return Boolean(sentence) && score >= Math.min(best.score, HIGHEST_BEST) * QUALITY_LINE;
}

/**
 * Drops known phrases from a section's summary and keeps the best of the rest.
 * @param {SectionSummary} summary @param {(key: string) => boolean} isKnown @returns {SectionSummary}
 */
function withoutKnown(summary, isKnown) {
  /** @param {Gist} gist */
  const shown = ({ phrases }) => phrases.filter((phrase) => !keysOf(phrase).some(isKnown)).slice(0, PHRASES_SHOWN);
  return {
    ...summary,
    phrases: shown(summary),
    parts: summary.parts.map((part) => ({ ...part, phrases: shown(part) })),
  };
}
