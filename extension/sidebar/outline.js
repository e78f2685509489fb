// Turns a snapshot into outline rows with reading times, for the sidebar and the study sheet.

/** @import { Gist, Phrase, Place, Snapshot, Span, TextDocument } from "../shared/types.js" */
import { citePages } from "../shared/pages.js";
import { allParagraphs, counted, countWords, isUnspaced, textAt } from "../shared/text.js";

const WORDS_PER_MINUTE = 230;
const ROLE_LABELS = { problem: "Problem", approach: "Approach", result: "Result", point: "" };

/** @typedef {{text: string, span: Span}} Sentence */
/** @typedef {Sentence & {label: string, page: string}} Point a sentence of the brief, with its role in a paper */

/**
 * A section, or a part of one that has no headings.
 * @typedef {object} Row
 * @property {number} section
 * @property {number} paragraph where it begins
 * @property {boolean} isPart
 * @property {string} heading
 * @property {string[]} parents the headings above it, outermost first
 * @property {number} depth 0 for the lead and the top sections
 * @property {number} words subsections included
 * @property {boolean} hasTable whether it, or a subsection, holds only a table
 * @property {string} page such as "p. xii", or ""
 * @property {Phrase[] | null} phrases null until they arrive
 * @property {Sentence | null} sentence
 * @property {Sentence[]} sentences in reading order, `sentence` among them
 */

/** @param {Snapshot} snapshot @returns {Row[]} without acknowledgements, and sections with no text or table */
export function outlineOf({ document, sections: summaries }) {
  /** @type {{level: number, row: Row}[]} */
  const open = [];
  const rows = document.sections.flatMap(({ heading, level = 2, kind, paragraphs }, section) => {
    while (open.length > 0 && open[open.length - 1].level >= level) open.pop();
    const words = kind === "acknowledgements" ? 0 : countWords(paragraphs);
    const hasTable = kind === "table";
    for (const parent of open) {
      parent.row.words += words;
      parent.row.hasTable ||= hasTable;
    }
    const summary = summaries[section];
    const lead = document.sections.length > 1 ? "Introduction" : "Whole text";
    const row = {
      ...contentsOf(document, { section, paragraph: 0 }, summary),
      isPart: false,
      heading: heading || (section === 0 ? lead : "Untitled section"),
      parents: open.map((parent) => parent.row.heading),
      depth: open.length,
      words,
      hasTable,
    };
    // The lead holds no subsections.
    if (level > 1) open.push({ level, row });
    const parts = (summary?.parts ?? []).map((part, index, all) => ({
      ...contentsOf(document, { section, paragraph: part.paragraph }, part),
      isPart: true,
      heading: `Part ${index + 1}`,
      parents: document.sections.length > 1 ? [...row.parents, row.heading] : [],
      depth: row.depth + 1,
      words: countWords(paragraphs.slice(part.paragraph, all[index + 1]?.paragraph)),
      hasTable: false,
    }));
    return [row, ...parts];
  });
  return rows.filter((row) => row.words > 0 || row.hasTable);
}

/** @param {TextDocument} document @param {Place} place @param {Gist | null} gist */
function contentsOf(document, place, gist) {
  /** @param {Span} span */
  const quoted = (span) => ({ text: textAt(document, span) ?? "", span });
  return {
    ...place,
    page: citePages(document, [{ ...place, start: 0 }]),
    phrases: gist?.phrases ?? null,
    sentence: gist?.sentence ? quoted(gist.sentence) : null,
    sentences: gist?.sentences.map(quoted) ?? [],
  };
}

/** The sentences that sum up the whole document. @param {Snapshot} snapshot @returns {Point[]} */
export function briefOf({ document, brief }) {
  return brief.map(({ role, ...span }) => ({
    label: ROLE_LABELS[role],
    text: textAt(document, span) ?? "",
    span,
    page: citePages(document, [span]),
  }));
}

/** @param {Row[]} rows */
export function totalWords(rows) {
  return rows.reduce((sum, row) => sum + (row.depth === 0 ? row.words : 0), 0);
}

/**
 * Formats a text's length in words, or in characters for Chinese and Japanese.
 * @param {Snapshot} snapshot @param {number} words
 */
export function lengthOf({ document, language }, words) {
  if (!isUnspaced(language)) return counted(words, "word");
  return counted(allParagraphs(document).join("").replace(/\s/g, "").length, "character");
}

/** @param {number} words */
export function minutesFor(words) {
  return Math.round(words / WORDS_PER_MINUTE);
}

/** @param {number} minutes */
export function duration(minutes) {
  if (minutes < 1) return "<1 min";
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {number} words */
export function readingTime(words) {
  return duration(minutesFor(words));
}
