// Pure helpers over documents and spans.

/** @import { Position, Span, TextDocument } from "./types.js" */

/** @param {TextDocument} document @param {Position} position */
export function paragraphAt(document, { section, paragraph }) {
  return document.sections[section]?.paragraphs[paragraph] ?? "";
}

/** @param {TextDocument} document @param {Span | null} span */
export function textAt(document, span) {
  return span && paragraphAt(document, span).slice(span.start, span.end);
}

/** @param {TextDocument} document */
export function allParagraphs(document) {
  return document.sections.flatMap((section) => section.paragraphs);
}

/** @param {Position} a @param {Position} b */
export function inReadingOrder(a, b) {
  return a.section - b.section || a.paragraph - b.paragraph || a.start - b.start;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
