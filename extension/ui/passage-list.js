// Asks the server for a text's passages on a term or a question, lists them, and takes the reader to the chosen one.

/** @import { kindOf } from "../shared/questions.js" */
/** @import { Answers, Askable, Notice, Span, TextDocument } from "../shared/types.js" */
import { requestWithRetry } from "../shared/client.js";
import { citePages } from "../shared/pages.js";
import { noticeOf, Problem } from "../shared/problem.js";
import { replaceableSignal } from "../shared/signals.js";
import { paragraphAt } from "../shared/text.js";
import { button, el, fill } from "./dom.js";
import { MODEL_NOTICES, modelOffer } from "./model-offer.js";
import { noticeView } from "./notices.js";

/** @typedef {{words: string, kind: ReturnType<typeof kindOf>, text: Askable | null}} Search */

const NO_TEXT = "Skimlight has no text here to ask. If a page or a file is still opening, try again when it has.";
const GONE = "That passage could not be found on the page. If the page has changed, ask again.";

export class PassageList {
  #status = el("div", { role: "status" });
  #list = el("ol", { "aria-label": "Passages" });
  #offer = el("div");
  view = el("div", { id: "passages" }, this.#offer, this.#status, this.#list);
  /** @type {Askable | null} the text in which a passage is marked */
  #marked = null;
  #nextSearch = replaceableSignal();
  #isPrivate;

  /** @param {boolean} isPrivate */
  constructor(isPrivate) {
    this.#isPrivate = isPrivate;
  }

  /** Cancels the search, and takes its passages and its mark away. */
  clear() {
    this.#nextSearch();
    for (const part of this.view.children) fill(part);
    this.#marked?.showPassage(null);
    this.#marked = null;
  }

  /** @param {Search["words"]} words @param {Search["kind"]} kind @param {Search["text"]} text */
  async ask(words, kind, text) {
    const signal = this.#nextSearch();
    this.view.dataset.kind = kind;
    /** @param {Notice} problem */
    const fail = (problem) => {
      // A term has its lookup, which works on any page and reports trouble with the server.
      if (!signal.aborted) fill(this.#status, kind === "question" && noticeView(problem));
    };
    fill(this.#status, kind === "question" && el("p", { class: "muted loading" }, "Looking through the text…"));
    try {
      const document = await text?.wholeText();
      if (!document?.sections.some(({ paragraphs }) => paragraphs.length > 0)) throw new Problem("no-text", NO_TEXT);
      const body = { ...document, question: words, private: this.#isPrivate };
      this.#show({ words, kind, text }, document, await requestWithRetry("ask", body, signal, fail), signal);
    } catch (error) {
      fail(noticeOf(error));
    }
  }

  /** Chooses the passage after or before the one with the focus. @param {number} by @returns {boolean} if there is one */
  step(by) {
    const rows = [...this.#list.querySelectorAll("button")];
    const from = rows.findIndex((row) => row.matches(":focus"));
    const row = rows[Math.min(from + by, rows.length - 1)];
    row?.focus();
    row?.click();
    return Boolean(row);
  }

  /** @param {Search} search @param {TextDocument} document @param {Answers["ask"]} answer @param {AbortSignal} signal */
  #show({ words, kind, text }, document, { answers, found, language, notices }, signal) {
    const listed = found || kind !== "term" ? answers : [];
    const heading = found
      ? el("p", { class: "label" }, kind === "question" ? "Passages from this text" : "In this text")
      : el("p", { class: "not-found" }, whyNone(kind, listed.length));
    const others = kind === "question" ? notices.filter(({ code }) => !MODEL_NOTICES.has(code)) : [];
    const gone = noticeView({ code: "gone", message: GONE });
    const rows = listed.map((passage) => {
      const row = button(passageView(document, passage, language ?? ""), "hit", async () => {
        for (const other of rows) other.ariaCurrent = other === row ? "true" : null;
        this.#marked = text;
        const { section, paragraph, start, end } = passage;
        const span = { section, paragraph, start, end };
        const isShown = await text?.showPassage({ span, paragraph: paragraphAt(document, span) });
        if (isShown) gone.remove();
        else if (row.isConnected && row.ariaCurrent) this.#status.append(gone);
      });
      return row;
    });
    fill(this.#status, heading, ...others.map(noticeView));
    if (this.view.matches(":focus-within")) queueMicrotask(() => rows[0]?.focus());
    fill(this.#list, ...rows.map((row) => el("li", {}, row)));
    const lacksModel = kind === "question" && notices.some(({ code }) => MODEL_NOTICES.has(code));
    fill(this.#offer, lacksModel && modelOffer(this.#isPrivate, () => this.ask(words, kind, text), signal));
  }
}

/** @param {Search["kind"]} kind @param {number} nearest how many passages are listed all the same */
function whyNone(kind, nearest) {
  const verdict = `Nothing in this text seems to ${kind === "question" ? "answer that" : "be about that"}.`;
  return nearest > 0 ? `${verdict} ${nearest > 1 ? "These come" : "This comes"} nearest:` : verdict;
}

/** @param {TextDocument} document @param {Span & {text: string}} passage @param {string} lang */
function passageView(document, passage, lang) {
  const title = headingOver(document, passage.section);
  const heading = el("strong", { dir: "auto", lang, title }, title);
  const where = el("span", { class: "where" }, heading, " ", el("span", {}, citePages(document, [passage])));
  return el("span", {}, where, " ", el("span", { class: "words", dir: "auto", lang }, passage.text));
}

/** A section's heading, after that of its chapter or top section. @param {TextDocument} document @param {number} index */
function headingOver({ title, sections }, index) {
  const { heading, level = 2 } = sections[index];
  const top = level > 2 ? sections.slice(0, index).findLast((above) => (above.level ?? 2) <= 2) : null;
  return [top?.heading, heading].filter(Boolean).join(" › ") || title || "Beginning";
}
