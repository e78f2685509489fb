// A snapshot as the rows of an outline. Pure, and shared by the view and the study sheet.

/** @import { Phrase, Position, Snapshot, Span, Term, TextDocument } from "../shared/types.js" */
import { occurrencesOf } from "../shared/subject.js";
import { inReadingOrder, textAt } from "../shared/text.js";

const WORDS_PER_MINUTE = 230;
/** A word between spaces, or two characters of a script that has no spaces. */
const WORD = /[\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\s\u3040-\u30ff\u3400-\u9fff]+/g;

/**
 * @typedef {object} Row
 * @property {number} section
 * @property {string} heading
 * @property {number} depth 0 for the lead and the top sections
 * @property {number} words subsections included
 * @property {number | null} page
 * @property {Phrase[] | null} phrases null until they arrive
 * @property {{text: string, span: Span} | null} sentence
 */

/** @param {Snapshot} snapshot @returns {Row[]} without the sections that hold no text */
export function outlineOf({ document, sections: summaries }) {
  const own = document.sections.map((section) => countWords(section.paragraphs));
  /** @type {{level: number, row: Row}[]} */
  const open = [];
  const rows = document.sections.map(({ heading, level = 2 }, section) => {
    while (open.length > 0 && open[open.length - 1].level >= level) open.pop();
    for (const parent of open) parent.row.words += own[section];
    const span = summaries[section]?.sentence;
    /** @type {Row} */
    const row = {
      section,
      heading: heading || (section === 0 ? "Introduction" : "Untitled section"),
      depth: open.length,
      words: own[section],
      page: pageAt(document, { section, paragraph: 0, start: 0 }),
      phrases: summaries[section]?.phrases ?? null,
      sentence: span ? { text: textAt(document, span) ?? "", span } : null,
    };
    // The lead holds no subsections.
    if (level > 1) open.push({ level, row });
    return row;
  });
  // A section's key sentence is often one of its subsections' too, and once is enough.
  const lastWith = new Map(rows.map((row) => [row.sentence?.text, row]));
  for (const row of rows) if (lastWith.get(row.sentence?.text) !== row) row.sentence = null;
  return rows.filter((row) => row.words > 0);
}

/** @param {number} words */
export function readingTime(words) {
  const minutes = Math.round(words / WORDS_PER_MINUTE);
  if (minutes < 1) return "<1 min";
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {TextDocument} document @param {Position} position */
export function pageAt({ pages }, position) {
  return pages?.findLast((page) => inReadingOrder(page, position) <= 0)?.number ?? null;
}

/**
 * Such as "p. 3" or "pp. 1, 4, 5…", or "" if the document has no pages.
 * @param {Term} term @param {number} most
 */
export function pagesOf(term, most) {
  const pages = [...new Set(occurrencesOf(term).flatMap((span) => span.page || []))];
  if (pages.length === 0) return "";
  return `${pages.length > 1 ? "pp." : "p."} ${pages.slice(0, most).join(", ")}${pages.length > most ? "…" : ""}`;
}

/** @type {WeakMap<string[], number>} a book is not counted again at every click */
const counts = new WeakMap();

/** @param {string[]} paragraphs */
function countWords(paragraphs) {
  const count = counts.get(paragraphs) ?? paragraphs.reduce((sum, text) => sum + (text.match(WORD)?.length ?? 0), 0);
  counts.set(paragraphs, count);
  return count;
}
