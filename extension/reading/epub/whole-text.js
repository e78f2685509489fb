// Gathers the text of a whole EPUB, for the search box. A chapter's text is read off its DOM, so each is set out of sight.

/** @import { PageStart, TextDocument } from "../../shared/types.js" */
/** @import { SetChapter, WholeText } from "../types.js" */
import { el } from "../../ui/dom.js";

const DEEPEST_LEVEL = 6;

/**
 * @param {number} count how many chapters there are, or 0 if the book is not divided
 * @param {(root: HTMLElement, chapter: number) => Promise<SetChapter>} set @returns {Promise<WholeText>}
 */
export async function readWhole(count, set) {
  const texts = [];
  for (let chapter = 0; chapter < Math.max(count, 1); chapter++) {
    // Under a hidden parent the text has its styles, but is not laid out, which would be most of the work.
    const root = el("div", { class: "epub" });
    const parent = document.body.appendChild(el("div", { hidden: "" }, root));
    try {
      texts.push((await set(root, chapter)).text.document);
    } finally {
      parent.remove();
    }
  }
  return count > 0 ? joined(texts) : { document: texts[0], chapterOf: () => 0 };
}

/** Makes one document, in which each chapter's title heads a top section. @param {TextDocument[]} texts @returns {WholeText} */
function joined(texts) {
  /** @type {TextDocument["sections"]} */
  const sections = [{ heading: "", level: 1, paragraphs: [] }];
  /** @type {PageStart[]} */
  const pages = [];
  const starts = texts.map(({ title, sections: [lead, ...rest], pages: own = [] }) => {
    const start = sections.length;
    sections.push({ ...lead, heading: title, level: 2 });
    for (const section of rest) sections.push({ ...section, level: Math.min((section.level ?? 2) + 1, DEEPEST_LEVEL) });
    for (const page of own) {
      if (page.number > (pages.at(-1)?.number ?? 0)) pages.push({ ...page, section: page.section + start });
    }
    return start;
  });
  const [{ book: title, language }] = texts;
  return {
    document: { title, language, sections, pages },
    chapterOf: ({ section }) => starts.findLastIndex((start) => start <= section),
  };
}
