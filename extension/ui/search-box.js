// The search box of the popup, the sidebar and the sample page. It looks a term up, and finds the text's passages.
// What is typed lives only in this page's memory: the field has no name, and neither autocomplete nor spellcheck.

/** @import { Askable, Choice, Question } from "../shared/types.js" */
import { UNSETTLED } from "../shared/choices.js";
import { hasQuestionMark, kindOf, LONGEST_QUESTION, LONGEST_TERM } from "../shared/questions.js";
import { replaceableSignal } from "../shared/signals.js";
import { isWikipedia } from "../shared/sites.js";
import { oneLine } from "../shared/text.js";
import { button, byId, el, fill, iconButton } from "./dom.js";
import { lookupView } from "./lookup-view.js";
import { noticeView } from "./notices.js";
import { PassageList } from "./passage-list.js";
import { setUpSuggestions } from "./suggestions.js";
import { quoteView } from "./term-details.js";

/**
 * @typedef {object} Searched what the box searches
 * @property {boolean} isPrivate
 * @property {() => Askable | null} text
 * @property {() => string} url
 * @property {() => string} language the one to look terms up in
 * @property {(term: string) => TermOnPage | null} [onPage] for a term that was selected there
 * @property {() => void} [onSearch]
 *
 * @typedef {{question: Question, choose: (change: Partial<Choice>) => void}} TermOnPage
 */

const LABEL = "Ask this text, or look up a term";

/** Fills `#search`, and shows its results in `#results`. */
export class SearchBox {
  field = el("input", {
    id: "term",
    class: "field",
    type: "text",
    dir: "auto",
    role: "combobox",
    "aria-label": LABEL,
    "aria-autocomplete": "list",
    "aria-controls": "suggestions",
    "aria-expanded": "false",
    placeholder: "Ask, or look up a term",
    autocomplete: "off",
    spellcheck: "false",
  });
  #lookup = el("div", { id: "result" });
  #asTerm = el("p", { class: "as-term muted" });
  #clearButton = iconButton("close", "Clear", () => {
    this.field.value = "";
    this.clearResults();
    this.field.focus();
  });
  /** @type {{term: string, mayBeQuestion: boolean} | null} */
  #lookedUp = null;
  #nextLookup = replaceableSignal();
  #passages;
  #closeSuggestions;
  #searched;

  /** @param {Searched} searched */
  constructor(searched) {
    this.#searched = searched;
    this.#passages = new PassageList(searched.isPrivate);
    const form = byId("search");
    const list = el("ul", { id: "suggestions", role: "listbox", "aria-label": "Suggestions", hidden: "" });
    form.prepend(el("div", { class: "search-field" }, this.field, this.#clearButton));
    form.append(list);
    fill(byId("results"), this.#lookup, this.#passages.view, this.#asTerm);
    this.#closeSuggestions = setUpSuggestions(this.field, list, searched.language, (title) => this.searchTerm(title));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const title = this.#closeSuggestions();
      if (title) this.searchTerm(title);
      else this.#search(oneLine(this.field.value), kindOf(oneLine(this.field.value)));
    });
    this.field.addEventListener("input", () => this.field.value || this.clearResults());
    for (const part of [this.field, this.#passages.view]) part.addEventListener("keydown", this.#step);
    this.#setOpen(false);
  }

  /** Searches for what is known to be a term: a title, a correction, or words of the page. @param {string} term */
  searchTerm(term) {
    this.#search(oneLine(term).slice(0, LONGEST_TERM), "term");
  }

  /** Searches for selected or suggested text. Only a question mark makes that a question. @param {string} text */
  searchSelection(text) {
    if (hasQuestionMark(text)) this.#search(oneLine(text), "question");
    else this.searchTerm(text);
  }

  /** Looks the same term up again, since the language has changed. */
  lookUpAgain() {
    this.#lookUp(this.#lookedUp);
  }

  /** Leaves the words in the box, where they can be put to another text. */
  clearResults() {
    this.#reset();
    this.#setOpen(false);
  }

  #reset() {
    this.#closeSuggestions();
    this.#lookUp(null);
    this.#passages.clear();
    fill(this.#asTerm);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    byId("results").hidden = this.#clearButton.hidden = !isOpen;
  }

  /** @param {string} text @param {ReturnType<typeof kindOf>} kind */
  #search(text, kind) {
    this.#reset();
    this.#setOpen(true);
    this.field.value = text;
    this.field.focus();
    const fault = faultIn(text);
    if (fault) return fill(this.#lookup, el("div", { role: "alert" }, noticeView({ code: "refused", message: fault })));
    this.field.select();
    this.#searched.onSearch?.();
    this.#passages.ask(text, kind, this.#searched.text());
    if (kind !== "question") return this.#lookUp({ term: text, mayBeQuestion: kind === "phrase" });
    if (hasQuestionMark(text) || text.length > LONGEST_TERM) return;
    const lookUp = () => {
      this.field.focus();
      fill(this.#asTerm);
      this.#lookUp({ term: text, mayBeQuestion: true });
    };
    fill(this.#asTerm, "Not a question? ", button("Look it up as a term", "inline", lookUp));
  }

  /** @param {{term: string, mayBeQuestion: boolean} | null} wanted */
  #lookUp(wanted) {
    const signal = this.#nextLookup();
    this.#lookedUp = wanted;
    if (!wanted) return fill(this.#lookup);
    const { term, mayBeQuestion } = wanted;
    const { isPrivate, onPage, language, url } = this.#searched;
    const { question, choose } = onPage?.(term) ?? { question: bareQuestion(term, language(), url()), choose() {} };
    const options = { isPrivate, choose, mayBeQuestion, search: this.searchTerm.bind(this) };
    const quote = question.quote?.defines && quoteView(question.quote, question, [term], choose);
    fill(this.#lookup, el("div", { class: "term-details" }, quote, lookupView(question, options, signal)));
  }

  /** The arrow keys go through the passages, unless the suggestions took them. @param {Event} event */
  #step = (event) => {
    const { key, isComposing, defaultPrevented } = /** @type {KeyboardEvent} */ (event);
    const by = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!by || isComposing || defaultPrevented) return;
    event.preventDefault();
    if (!this.#passages.step(by)) this.field.focus();
  };
}

/**
 * Builds the lookup for a typed term, which uses no context from the page.
 * @param {string} term @param {string} language @param {string} url @returns {Question}
 */
export function bareQuestion(term, language, url) {
  const onWikipedia = isWikipedia(URL.parse(url)?.hostname ?? "");
  return { quote: null, query: { term, language, context: "" }, choice: UNSETTLED, onWikipedia };
}

/** Says why a text cannot be searched for, or returns "". @param {string} text */
function faultIn(text) {
  const { length } = [...text];
  if (length === 0) return "The box is empty. Type a term or a question, then press Enter.";
  if (length <= LONGEST_QUESTION) return "";
  return `A question may have ${LONGEST_QUESTION} characters, and this has ${length.toLocaleString("en")}. Shorten it.`;
}
