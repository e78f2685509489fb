// Pure helpers over documents and spans.

/** @import { Position, Span, TextDocument } from "./types.js" */

/** A word between spaces, or two characters of a script that has no spaces. */
const WORD = /[\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\s\u3040-\u30ff\u3400-\u9fff]+/g;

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

/** @param {Span} outer @param {Span} inner */
export function encloses(outer, inner) {
  const together = outer.section === inner.section && outer.paragraph === inner.paragraph;
  return together && outer.start <= inner.start && inner.end <= outer.end;
}

/** Finds any of some texts, in any case, but not inside a word. @param {string[]} texts */
export function wholeWords(texts) {
  const longestFirst = texts.toSorted((a, b) => b.length - a.length);
  const choices = longestFirst.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"));
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices.join("|")})(?![\\p{L}\\p{N}])`, "giu");
}

/** @param {string} text */
export function oneLine(text) {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {WeakMap<string[], number>} a book is not counted again at every click */
const counts = new WeakMap();

/** @param {string[]} paragraphs */
export function countWords(paragraphs) {
  const count = counts.get(paragraphs) ?? paragraphs.reduce((sum, text) => sum + (text.match(WORD)?.length ?? 0), 0);
  counts.set(paragraphs, count);
  return count;
}
