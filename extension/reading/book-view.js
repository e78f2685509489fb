// Shows an EPUB or a text a chapter at a time, as one scrolling column.

/** @import { Book, SetChapter, Spot, Stage, View, WholeText } from "./types.js" */
import { followScroll, revealStart } from "../content/viewport.js";
import { labelOf } from "../shared/pages.js";
import { replaceableSignal } from "../shared/signals.js";
import { byId, el, fill } from "../ui/dom.js";
import { WHOLE } from "./chapters.js";
import { ChapterMenu, PageField, showTitle } from "./toolbar.js";

/** @implements {View} */
export class BookView {
  /** @type {{chapter: number, set: Promise<SetChapter>} | null} */
  #shown = null;
  /** @type {Promise<WholeText> | null} gathered for the first search */
  #whole = null;
  #book;
  #stage;
  #menu;
  #field;
  #nextChapter;
  #signal;

  /** @param {Book} book @param {Stage} stage @param {AbortSignal} signal */
  constructor(book, stage, signal) {
    this.#book = book;
    this.#stage = stage;
    this.#signal = signal;
    this.#menu = new ChapterMenu(book.chapters, (chapter) => stage.jump({ chapter }), signal);
    const labels = book.pages.map(({ label }) => label);
    this.#field = new PageField(labels, (index) => this.#follow(book.pages[index].anchor), signal);
    this.#nextChapter = replaceableSignal(signal);
    byId("text").lang = book.language;
    signal.addEventListener("abort", () => {
      fill(byId("text"));
      fill(byId("turn"));
    });
  }

  get spot() {
    return { chapter: this.#shown?.chapter ?? 0, depth: scrollY / document.documentElement.scrollHeight };
  }

  /** @param {Spot} spot */
  async go({ chapter: wanted, anchor, depth = 0 }) {
    const chapter = wanted < this.#book.chapters.length ? wanted : 0;
    if (chapter !== this.#shown?.chapter) this.#shown = { chapter, set: this.#set(chapter) };
    // Done before the wait, since the reader may begin to scroll while a long chapter is still being set.
    if (!anchor && depth === 0) scrollTo(0, 0);
    const { find } = await this.#shown.set;
    if (anchor) revealStart(find(anchor), true);
    else if (depth > 0) scrollTo(0, depth * document.documentElement.scrollHeight);
  }

  async wholeText() {
    this.#whole ??= this.#book.readWhole(this.#signal);
    return (await this.#whole).document;
  }

  /** @param {import("../shared/types.js").Span} span */
  async turnTo(span) {
    const chapter = (await this.#whole)?.chapterOf(span);
    if (chapter === undefined) return null;
    if (chapter === this.#shown?.chapter || this.#shown?.chapter === WHOLE) this.#stage.leave();
    else this.#stage.jump({ chapter });
    return (await this.#shown?.set)?.text ?? null;
  }

  /** @param {string} anchor */
  #follow(anchor) {
    this.#stage.jump({ chapter: this.#shown?.chapter === WHOLE ? WHOLE : this.#book.chapterOf(anchor), anchor });
  }

  /** @param {number} chapter */
  async #set(chapter) {
    const [signal, root] = [this.#nextChapter(), byId("text")];
    this.#stage.show(null);
    this.#menu.show(chapter);
    fill(root);
    fill(byId("turn"));
    const set = await this.#book.set(root, chapter, (anchor) => this.#follow(anchor), signal);
    signal.throwIfAborted();
    showTitle(set.text.document.title, set.text.document.book);
    if (chapter !== WHOLE) {
      fill(byId("turn"), this.#linkTo(chapter - 1, "prev", "Previous"), this.#linkTo(chapter + 1, "next", "Next"));
    }
    const pages = this.#book.pages.map(({ anchor }) => set.find(anchor));
    const opening = labelOf(set.text.document.pages?.[0] ?? null);
    /** @param {number} index */
    const showPage = (index) => this.#field.show(this.#book.pages[index - 1]?.label ?? opening);
    followScroll([null, ...pages], showPage, signal);
    this.#stage.show(set.text);
    return set;
  }

  /** @param {number} index @param {string} rel @param {string} label */
  #linkTo(index, rel, label) {
    const name = this.#book.chapters[index];
    return name && el("a", { href: `#/${index + 1}`, rel }, el("span", { class: "label" }, label), name);
  }
}
