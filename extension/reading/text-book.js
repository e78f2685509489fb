// A text, Markdown or HTML file as a book. The server has read it, and the typesetter sets its document.

/** @import { TextDocument } from "../shared/types.js" */
/** @import { Book } from "./types.js" */
import { anchored } from "../content/anchoring.js";
import { labelOf } from "../shared/pages.js";
import { el, fill } from "../ui/dom.js";
import { chapterAt, chaptersOf, excerptOf } from "./chapters.js";
import { typeset } from "./typesetter.js";

const NOTE = "This is the running text. Any figures, tables, formulas and code are in the original file.";

/** A page's anchor is its number and label, which a chapter's excerpt keeps. @param {TextDocument} whole @returns {Book} */
export function textBook(whole) {
  const chapters = chaptersOf(whole, false);
  /** @param {import("../shared/types.js").PageStart} page */
  const anchorOf = (page) => `${page.number} ${labelOf(page)}`;
  const pages = new Map(whole.pages?.filter(labelOf).map((page) => [anchorOf(page), page]));
  return {
    language: whole.language ?? "",
    chapters: chapters.map(({ name }) => name),
    pages: [...pages].map(([anchor, page]) => ({ label: labelOf(page), anchor })),
    chapterOf(anchor) {
      const page = pages.get(anchor);
      return page ? Math.max(0, chapterAt(chapters, page)) : 0;
    },
    readWhole: async () => ({ document: whole, chapterOf: (position) => Math.max(0, chapterAt(chapters, position)) }),
    async set(root, chapter, _, signal) {
      const text = chapters[chapter] ? excerptOf(whole, chapters[chapter]) : whole;
      const column = root.appendChild(el("div", { class: "typeset" }));
      const book = text.book && el("p", { class: "book", dir: "auto" }, text.book);
      fill(column, book, el("h1", { dir: "auto" }, text.title), el("p", { class: "note", lang: "en" }, NOTE));
      const { page, marks } = await typeset(column, text, signal);
      const byAnchor = new Map([...marks].map(([start, mark]) => [anchorOf(start), mark]));
      return { text: anchored(page), find: (anchor) => byAnchor.get(anchor) ?? null };
    },
  };
}
