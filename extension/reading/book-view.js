// Shows a file in the reading view, with its chapter menu and page-number field.

/** @import { Page } from "../content/page-reader.js" */
/** @import { Opened, PageStart, TextDocument } from "../shared/types.js" */
import { followScroll, revealHeading } from "../content/viewport.js";
import { labelOf, pageByLabel } from "../shared/pages.js";
import { ignoreAbort, replaceableSignal } from "../shared/signals.js";
import { byId, el, fill, inputById } from "../ui/dom.js";
import { chapterAt, chaptersOf, excerptOf } from "./chapters.js";
import { typeset } from "./typesetter.js";

const SETTLE_MS = 300;
const WHOLE = "all";

/** One file on show: all of it, or the chapter that the address names, as in `#/3`. */
export class BookView {
  /** @type {Map<PageStart, HTMLElement>} */
  #marks = new Map();
  /** @type {PageStart | null} where to go once the text is set */
  #goal = null;
  #book;
  #chapters;
  #original;
  #field;
  #nextText;
  #onText;

  /** @param {Opened} opened @param {(page: Page | null) => void} onText @param {AbortSignal} signal */
  constructor({ document: book, pdf }, onText, signal) {
    this.#book = book;
    this.#chapters = chaptersOf(book);
    this.#original = addressOf(pdf, signal);
    this.#field = new PageField(book, (page) => this.#turnTo(page), signal);
    this.#nextText = replaceableSignal(signal);
    this.#onText = onText;

    const contents = /** @type {HTMLSelectElement} */ (byId("contents"));
    const options = this.#chapters.map(({ name }, index) => el("option", { value: String(index + 1) }, name));
    fill(contents, ...options, el("option", { value: WHOLE }, "The whole text"));
    contents.hidden = options.length === 0;
    byId("name").hidden = !contents.hidden;
    byId("name").textContent = book.title ?? "";
    byId("text").lang = book.language ?? "";
    contents.addEventListener("change", () => location.assign(`#/${contents.value}`), { signal });
    addEventListener("hashchange", () => this.show().catch(ignoreAbort), { signal });
  }

  /** The index of the chapter in the address, or -1 for the whole text. */
  get #current() {
    const route = location.hash.slice(2);
    if (route === WHOLE || this.#chapters.length === 0) return -1;
    return this.#chapters[Number(route) - 1] ? Number(route) - 1 : 0;
  }

  async show() {
    const signal = this.#nextText();
    const [at, root, top] = [this.#current, byId("text"), history.state?.top ?? 0];
    const text = at < 0 ? this.#book : excerptOf(this.#book, this.#chapters[at]);
    this.#onText(null);
    this.#marks = new Map();
    /** @type {HTMLSelectElement} */ (byId("contents")).value = at < 0 ? WHOLE : String(at + 1);
    document.title = [text.title, text.book].filter(Boolean).join(" · ");
    const book = text.book && el("p", { class: "book", dir: "auto" }, text.book);
    fill(root, book, el("h1", { dir: "auto" }, text.title), noteOn(this.#original));
    fill(byId("turn"));
    scrollTo(0, 0);

    const { page, marks } = await typeset(root, text, this.#original, signal);
    signal.throwIfAborted();
    if (at >= 0) fill(byId("turn"), this.#linkTo(at - 1, "prev", "Previous"), this.#linkTo(at + 1, "next", "Next"));
    this.#marks = marks;
    if (this.#goal) this.#reveal(this.#goal);
    else if (scrollY === 0) scrollTo(0, top);
    this.#goal = null;
    this.#field.follow(marks, signal);
    rememberPlace(signal);
    this.#onText(page);
  }

  /** @param {number} index @param {string} rel @param {string} label */
  #linkTo(index, rel, label) {
    const name = this.#chapters[index]?.name;
    return name && el("a", { href: `#/${index + 1}`, rel }, el("span", { class: "label" }, label), name);
  }

  /** Goes to a page, changing chapter if needed. @param {PageStart} page one of the book's */
  #turnTo(page) {
    const chapter = chapterAt(this.#chapters, page);
    const isHere = this.#current < 0 || chapter === this.#current;
    if (isHere && this.#marks.size > 0) return this.#reveal(page);
    this.#goal = page;
    if (!isHere) location.assign(`#/${chapter + 1}`);
  }

  /** @param {PageStart} page */
  #reveal({ number }) {
    revealHeading([...this.#marks].find(([page]) => page.number >= number)?.[1]);
  }
}

/**
 * Returns a URL for the original PDF. A blob's URL is revoked when the signal aborts.
 * @param {Opened["pdf"]} pdf @param {AbortSignal} signal
 */
function addressOf(pdf, signal) {
  if (typeof pdf === "string") return pdf;
  const address = URL.createObjectURL(pdf);
  signal.addEventListener("abort", () => URL.revokeObjectURL(address));
  return address;
}

/** Builds the note that says what this view leaves out. @param {string} original */
function noteOn(original) {
  const link = el("a", { href: original, target: "_blank", rel: "noreferrer" }, "the original");
  return el(
    "p",
    { class: "note", lang: "en" },
    "This is the running text. Figures, tables, formulas, code and notes are in ",
    ...(original ? [link, ", which each page number opens."] : ["the original file."]),
  );
}

/**
 * Saves the scroll position in the history entry. The browser's own restoration fails when text is added late.
 * @param {AbortSignal} signal
 */
function rememberPlace(signal) {
  let timer = 0;
  const rememberSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState({ top: scrollY }, ""), SETTLE_MS);
  };
  addEventListener("scroll", rememberSoon, { passive: true, signal });
}

/** The field that shows the current page number and goes to a typed one. */
class PageField {
  #field = inputById("page");
  #label = "";

  /** @param {TextDocument} book @param {(page: PageStart) => void} turnTo @param {AbortSignal} signal */
  constructor(book, turnTo, signal) {
    const [form, field] = [byId("page-form"), this.#field];
    const labels = (book.pages ?? []).map(labelOf).filter(Boolean);
    form.hidden = labels.length === 0;
    byId("last-page").textContent = `of ${labels.at(-1)}`;
    /** @param {Event} event */
    const go = (event) => {
      event.preventDefault();
      const page = pageByLabel(book, field.value);
      if (page) {
        this.#label = labelOf(page);
        field.blur();
        return turnTo(page);
      }
      field.setCustomValidity(`The pages run from ${labels[0]} to ${labels.at(-1)}.`);
      field.reportValidity();
    };
    form.addEventListener("submit", go, { signal });
    field.addEventListener("input", () => field.setCustomValidity(""), { signal });
    field.addEventListener("blur", () => this.#show(this.#label), { signal });
    field.addEventListener("focus", () => field.select(), { signal });
  }

  /** @param {Map<PageStart, HTMLElement>} marks @param {AbortSignal} signal */
  follow(marks, signal) {
    const labels = [...marks.keys()].map(labelOf);
    followScroll([...marks.values()], (index) => this.#show(labels[index] ?? ""), signal);
  }

  /** @param {string} label */
  #show(label) {
    this.#label = label;
    if (this.#field.matches(":focus")) return;
    this.#field.value = label;
    this.#field.setCustomValidity("");
  }
}
