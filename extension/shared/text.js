// Helpers for documents, spans and word counts. They use no DOM or extension API.

/** @import { Position, Span, TextDocument } from "./types.js" */

/** Chinese and Japanese put no spaces between words. These are the insides of character classes. */
const HAN = "\\u3005\\u3400-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{323af}";
const KANA = "\\u3041-\\u30fa\\u30fc-\\u30ff\\uff66-\\uff9f";
const SPACED_LETTER = `(?:(?![${HAN}${KANA}])[\\p{L}\\p{M}\\p{N}])`;
const IS_UNSPACED = new RegExp(`[${HAN}${KANA}]`, "u");
const SPACE_IN_UNSPACED = new RegExp(`(?<=[${HAN}${KANA}、。，]) (?=[${HAN}${KANA}])`, "gu");
/** Words per match. At 230 words a minute, Chinese is read at 380 characters a minute and Japanese at about 500. */
const WORD_SHARES = new Map([
  [new RegExp(`[\\p{L}\\p{N}](?<![${HAN}${KANA}])[^\\s${HAN}${KANA}]*`, "gu"), 1],
  [new RegExp(`[${HAN}]`, "gu"), 0.6],
  [new RegExp(`[${KANA}]`, "gu"), 0.35],
]);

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

/**
 * Builds a case-insensitive pattern that matches any of the texts as whole words, or anywhere in Chinese and Japanese.
 * @param {string[]} texts @param {number} ending how many more letters the word may have
 */
export function wholeWords(texts, ending = 0) {
  const choices = texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => {
      const letters = [...text];
      const before = IS_UNSPACED.test(letters[0]) ? "" : `(?<!${SPACED_LETTER})`;
      const after = IS_UNSPACED.test(letters[letters.length - 1])
        ? ""
        : `${SPACED_LETTER}{0,${ending}}(?!${SPACED_LETTER})`;
      return before + text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+") + after;
    });
  return new RegExp(choices.join("|"), "giu");
}

/**
 * Normalises selected text to match its paragraph. A browser may turn a line break in Chinese into a space.
 * @param {string} selection
 */
export function normaliseSelection(selection) {
  return oneLine(selection).replace(SPACE_IN_UNSPACED, "");
}

/** @param {string} language */
export function isUnspaced(language) {
  return language === "zh" || language === "ja";
}

/** @param {string} text */
export function oneLine(text) {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** Formats a count with its noun, as in "3 terms". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {WeakMap<string[], number>} a book is not counted again at every click */
const counts = new WeakMap();

/** Counts words, with Chinese and Japanese characters as fractions of a word. @param {string[]} paragraphs */
export function countWords(paragraphs) {
  const count = counts.get(paragraphs) ?? Math.round(paragraphs.reduce((sum, text) => sum + wordsIn(text), 0));
  counts.set(paragraphs, count);
  return count;
}

/** @param {string} text */
function wordsIn(text) {
  return [...WORD_SHARES].reduce((sum, [pattern, share]) => sum + share * (text.match(pattern)?.length ?? 0), 0);
}
