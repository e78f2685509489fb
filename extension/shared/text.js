// Pure helpers over documents and spans.

/** @import { Position, Span, TextDocument } from "./types.js" */

/** Chinese and Japanese put no spaces between words. These are the insides of character classes. */
const HAN = "\\u3005\\u3400-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{323af}";
const KANA = "\\u3041-\\u30fa\\u30fc-\\u30ff\\uff66-\\uff9f";
const SPACED_LETTER = `(?:(?![${HAN}${KANA}])[\\p{L}\\p{M}\\p{N}])`;
const IS_UNSPACED = new RegExp(`[${HAN}${KANA}]`, "u");
const SPACE_IN_UNSPACED = new RegExp(`(?<=[${HAN}${KANA}、。，]) (?=[${HAN}${KANA}])`, "gu");
/** How much of a word each match is. At 230 words a minute, Chinese goes at 380 characters and Japanese at about 500. */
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
 * Finds any of some texts, in any case, but not inside a word that spaces would set apart.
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

/** As a paragraph has it: a browser may show the end of a line of Chinese as a space. @param {string} selection */
export function asWritten(selection) {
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

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {WeakMap<string[], number>} a book is not counted again at every click */
const counts = new WeakMap();

/** @param {string[]} paragraphs */
export function countWords(paragraphs) {
  const count = counts.get(paragraphs) ?? Math.round(paragraphs.reduce((sum, text) => sum + wordsIn(text), 0));
  counts.set(paragraphs, count);
  return count;
}

/** @param {string} text */
function wordsIn(text) {
  return [...WORD_SHARES].reduce((sum, [pattern, share]) => sum + share * (text.match(pattern)?.length ?? 0), 0);
}
