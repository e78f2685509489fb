// Gathers the text of a whole EPUB, for the search box. A chapter's text is read off its DOM, so each is set out of sight.

/** @import { PageStart, TextDocument } from "../../shared/types.js" */
/** @import { Book, WholeText } from "../types.js" */
import { el } from "../../ui/dom.js";

const DEEPEST_LEVEL = 6;

/** @param {Book} book @param {AbortSignal} signal @returns {Promise<WholeText>} */
export async function readWhole({ chapters, set }, signal) {
  const texts = [];
  for (let chapter = 0; chapter < Math.max(chapters.length, 1); chapter++) {
    const root = document.body.appendChild(el("div", { class: "offstage", inert: "" }));
    const done = new AbortController();
    try {
      texts.push((await set(root, chapter, () => {}, AbortSignal.any([signal, done.signal]))).text.document);
    } finally {
      done.abort();
      root.remove();
    }
  }
  return chapters.length > 0 ? joined(texts) : { document: texts[0], chapterOf: () => 0 };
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
