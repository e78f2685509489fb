// Reads the page, asks the server about it, and repeats both when the page changes.

/** @import { Preferences } from "../shared/preferences.js" */
/** @import { Choice, Notice, Place, Span, TextDocument } from "../shared/types.js" */
/** @import { Anchored } from "./anchoring.js" */
/** @import { Host } from "./frame-controller.js" */
/** @import { Mark } from "./marks.js" */
import { pageAddress } from "../shared/addresses.js";
import { Analysis } from "../shared/analysis.js";
import { Choices } from "../shared/choices.js";
import { ignoreAbort, replaceableSignal, whenVisible } from "../shared/signals.js";
import { isWikipedia } from "../shared/sites.js";
import { allParagraphs, paragraphAt } from "../shared/text.js";
import { MarkStore } from "./marks.js";
import { plainSize } from "./reader/prose.js";

/** @typedef {Mark & {paragraph: string, ranges: Range[]}} PlacedMark It has no ranges while its page is not drawn. */

/** Less text than this is not worth a request. */
const MIN_CHARACTERS = 80;
/** @type {Notice} */
const NO_TEXT = { code: "no-text", message: "Skimlight found no running text here. It will look again if some loads." };

/** @type {Map<string, Choices>} by the page's address */
const byPlace = new Map();

/** Keeps the extracted text, and the server's answers about it, up to date until its signal aborts. */
export class PageRun {
  /** @type {Anchored | null} */
  #page = null;
  /** @type {Map<string, Place>} the first place of each paragraph's text */
  #places = new Map();
  #store = new MarkStore();
  /** @type {Analysis | null} what the sidebar shows; it lags behind `#latest` until that is complete */
  #shown = null;
  /** @type {Analysis | null} */
  #latest = null;
  /** Whether the page was read after its address changed, and the server has not been asked since. */
  #hasMoved = false;
  #refreshed = false;
  #withOutline = false;
  #asking = false;
  #reading = false;
  #stale = false;
  #staleByMove = false;
  #host;
  #onChange;
  #signal;
  #nextRequests;
  #watchRoot;

  /** @param {Host} host @param {() => void} onChange @param {() => boolean} reanchor @param {AbortSignal} signal */
  constructor(host, onChange, reanchor, signal) {
    this.#host = host;
    this.#onChange = onChange;
    this.#signal = signal;
    this.#nextRequests = replaceableSignal(signal);
    const read = (hasMoved = false) => this.#read(hasMoved).catch(ignoreAbort);
    this.#watchRoot = host.watch?.(read, reanchor, signal) ?? (() => {});
    read();
  }

  get isAnswered() {
    return Boolean(this.#shown?.terms);
  }

  /** Empty until the server has said. */
  get language() {
    return this.#shown?.terms ? this.#shown.language : "";
  }

  get candidates() {
    return this.#shown?.candidates ?? [];
  }

  get shadowRoots() {
    return this.#page?.shadowRoots ?? [];
  }

  /** Whether the latest request has failed or is waiting for the server. */
  get isStuck() {
    return Boolean(this.#latest?.problem);
  }

  get notices() {
    if (this.#page && !this.#latest) return [NO_TEXT];
    return (this.isStuck ? this.#latest : this.#shown)?.notices ?? [];
  }

  /** @param {Preferences} [preferences] to leave known terms out */
  snapshot(preferences) {
    return this.#shown?.snapshot(choicesHere().entries, preferences) ?? null;
  }

  /** @param {number} section */
  partsOf(section) {
    return this.#shown?.sections[section]?.parts ?? [];
  }

  /** @param {[key: string, choice: Partial<Choice>][]} choices */
  choose(choices) {
    for (const [key, choice] of choices) choicesHere().change(key, choice);
    this.#onChange();
  }

  /** Whether the page still has a paragraph with this text. @param {string} paragraph */
  holds(paragraph) {
    return this.#places.has(paragraph);
  }

  /** Asks the server again, once, to replace answers and highlights that were made without the index. */
  refresh() {
    if (this.#refreshed || !this.#page) return;
    this.#refreshed = true;
    this.#analyse(this.#page, new MarkStore());
  }

  /** @param {boolean} wanted */
  wantOutline(wanted) {
    if (wanted === this.#withOutline) return;
    this.#withOutline = wanted;
    this.#ask();
  }

  /**
   * Gives each visible mark its DOM ranges.
   * @param {(mark: Mark) => boolean} isShown
   * @param {PlacedMark[]} before the previous marks, whose re-anchored ranges serve until the page is read again
   * @returns {PlacedMark[]} in reading order
   */
  placeMarks(isShown, before) {
    /** @param {string} paragraph @param {Mark} mark */
    const reanchored = (paragraph, { start, end }) => {
      const ranges = before.find((old) => old.start === start && old.paragraph === paragraph)?.ranges ?? [];
      return ranges.join("") === paragraph.slice(start, end) ? ranges : [];
    };
    const anchoring = this.#page?.anchoring;
    return [...this.#places].flatMap(([paragraph, place]) =>
      this.#store.show(paragraph, isShown).flatMap((mark) => {
        const found = anchoring?.rangesOf({ ...place, start: mark.start, end: mark.end }) ?? [];
        const ranges = found.length > 0 || anchoring?.render ? found : reanchored(paragraph, mark);
        return ranges.length > 0 || anchoring?.render ? [{ ...mark, paragraph, ranges }] : [];
      }),
    );
  }

  /** Draws a mark's page if need be, and returns its ranges. @param {PlacedMark} mark */
  async renderMark({ paragraph, start, end, ranges }) {
    const place = this.#places.get(paragraph);
    return ranges.length > 0 || !place ? ranges : this.#render({ ...place, start, end });
  }

  /**
   * Returns the DOM ranges of a span.
   * @param {Span} span in the snapshot's document, which may be older than the page
   */
  rangesAt(span) {
    const now = this.#onPage(span);
    return (now && this.#page?.anchoring.rangesOf(now)) ?? [];
  }

  /** Like `rangesAt`, but first draws the span's page if need be. @param {Span} span */
  async render(span) {
    const now = this.#onPage(span);
    return now ? this.#render(now) : [];
  }

  /** Returns the span of the snapshot's document that a range covers, or null. @param {Range} range */
  spanAt(range) {
    const span = this.#page?.anchoring.spanOf(range);
    if (!span || !this.#page || !this.#shown) return null;
    const [text, { document }] = [paragraphAt(this.#page.document, span), this.#shown];
    const place = paragraphAt(document, span) === text ? span : placesIn(document).get(text);
    return place ? { ...span, ...place } : null;
  }

  /** Returns where one of the snapshot's sections, or a part of it, begins. @param {Place} place */
  startOf(place) {
    if (!this.#page || !this.#shown) return null;
    const { anchoring, document } = this.#page;
    if (place.paragraph > 0) {
      const now = this.#onPage({ ...place, start: 0, end: 0 });
      return now && anchoring.startOf(now);
    }
    const { heading } = this.#shown.document.sections[place.section] ?? {};
    const unmoved = place.section === 0 || document.sections[place.section]?.heading === heading;
    const section = unmoved ? place.section : document.sections.findIndex((other) => other.heading === heading);
    return section < 0 ? null : anchoring.startOf({ section, paragraph: 0 });
  }

  /** @param {Span} span in the page's document */
  async #render(span) {
    await this.#page?.anchoring.render?.(span);
    return this.#signal.aborted ? [] : (this.#page?.anchoring.rangesOf(span) ?? []);
  }

  /** Moves a span of the snapshot's document to where its paragraph is now. @param {Span} span */
  #onPage(span) {
    if (!this.#page || !this.#shown) return null;
    const text = paragraphAt(this.#shown.document, span);
    const place = paragraphAt(this.#page.document, span) === text ? span : this.#places.get(text);
    return place ? { ...span, ...place } : null;
  }

  /**
   * Reads the page once it is visible. Calls made during a read are coalesced into one more read.
   * @param {boolean} hasMoved
   */
  async #read(hasMoved) {
    this.#staleByMove ||= hasMoved;
    this.#stale = true;
    if (this.#reading) return;
    this.#reading = true;
    try {
      while (this.#stale) {
        await whenVisible(this.#signal);
        const byMove = this.#staleByMove;
        this.#stale = this.#staleByMove = false;
        const page = await this.#host.read(this.#signal);
        this.#hasMoved ||= byMove;
        if (page) this.#adopt(page);
      }
    } finally {
      this.#reading = false;
    }
  }

  /** Makes a new reading the current one, and asks the server if it differs enough. @param {Anchored} page */
  #adopt(page) {
    this.#signal.throwIfAborted();
    const { document } = page;
    if (this.#page) this.#store.carryOver(this.#page.document, document);
    this.#page = page;
    this.#places = placesIn(document);
    this.shadowRoots.forEach(this.#watchRoot);

    const asked = this.#latest?.document;
    if (asked && charactersOnlyIn(asked, document) > charactersOnlyIn(asked, { sections: [] }) / 2) this.#startAfresh();
    this.#askIfChanged();
    this.#onChange();
  }

  /** Drops all answers. Most of the text has gone, so this is another page, whatever its address says. */
  #startAfresh() {
    this.#nextRequests();
    this.#asking = false;
    this.#latest = this.#shown = null;
  }

  #askIfChanged() {
    const page = this.#page;
    // Text that trickles in must not keep cancelling the request under way; it is asked about afterwards.
    if (!page || this.#asking) return;
    if (hasChangedEnough(page.document, this.#latest?.document, this.#hasMoved)) this.#analyse(page, this.#store);
  }

  /** Starts a new analysis of the page. @param {Anchored} page @param {MarkStore} store takes over once the terms arrive */
  #analyse({ document, links }, store) {
    const wiki = links ? { isWikipedia: isWikipedia(location.hostname), links } : null;
    const onChange = () => {
      if (analysis.terms) {
        store.add(analysis.document, analysis.candidates, analysis.terms);
        this.#store = store;
      }
      this.#onChange();
    };
    const isPrivate = chrome.extension.inIncognitoContext;
    const analysis = new Analysis(document, isPrivate, onChange, wiki);
    this.#latest = analysis;
    this.#hasMoved = false;
    this.#shown ??= analysis;
    this.#ask();
  }

  /** Fetches what the latest analysis lacks, then shows it. */
  async #ask() {
    const analysis = this.#latest;
    if (!analysis) return;
    const signal = this.#nextRequests();
    this.#asking = true;
    await analysis.complete(this.#withOutline, signal);
    if (signal.aborted) return;
    this.#asking = false;
    if (analysis.terms && analysis !== this.#shown) {
      this.#shown = analysis;
      this.#onChange();
    }
    this.#askIfChanged();
  }
}

/** Maps each paragraph's text to its first place. @param {TextDocument} document */
function placesIn({ sections }) {
  /** @type {Map<string, Place>} */
  const places = new Map();
  for (const [section, { paragraphs }] of sections.entries()) {
    for (const [paragraph, text] of paragraphs.entries())
      if (!places.has(text)) places.set(text, { section, paragraph });
  }
  return places;
}

/**
 * Whether a page is worth a request. At the same address, a few numbers that change (a clock, a vote count) are not.
 * @param {TextDocument} page @param {TextDocument | undefined} asked @param {boolean} hasMoved
 */
function hasChangedEnough(page, asked, hasMoved) {
  if (!asked) return charactersOnlyIn(page, { sections: [] }) >= MIN_CHARACTERS;
  if (charactersOnlyIn(page, asked) + charactersOnlyIn(asked, page) >= MIN_CHARACTERS) return true;
  /** @param {TextDocument} document */
  const comparableText = ({ title, sections }) => {
    const text = sections.flatMap((section) => section.paragraphs).join("\n");
    return [title, ...sections.map((section) => section.heading), hasMoved ? text : text.replace(/\d+/g, "")].join(
      "\n",
    );
  };
  return comparableText(page) !== comparableText(asked);
}

/**
 * Counts the characters in paragraphs that `other` lacks.
 * @param {TextDocument} document @param {TextDocument} other
 */
function charactersOnlyIn(document, other) {
  const shared = new Set(allParagraphs(other));
  return allParagraphs(document).reduce(
    (sum, text) => sum + (shared.has(text) ? 0 : plainSize({ text, linked: 0 })),
    0,
  );
}

function choicesHere() {
  const choices = byPlace.get(currentPlace()) ?? new Choices();
  byPlace.set(currentPlace(), choices);
  return choices;
}

/** Returns what tells this page from others: its address, with a fragment only if it is a route like `#/page`. */
export function currentPlace() {
  return pageAddress(location.href) + (/^#[/!]/.test(location.hash) ? location.hash : "");
}
