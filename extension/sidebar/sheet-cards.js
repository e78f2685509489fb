// Formats the study sheet as flashcards for Anki.

/** @import { Blank, Entry, Sheet } from "./study-sheet.js" */
import { oneLine } from "../shared/text.js";
import { webAddress } from "../ui/dom.js";
import { blanksOf, creditLine } from "./study-sheet.js";

/** @typedef {{front: string, back: string}} Card */

/**
 * Builds the term cards and the blanks. Fronts name the text, because Anki overwrites a card that has the same
 * front, even one from another page's sheet.
 * @param {Sheet} sheet @returns {Card[]}
 */
export function cardsOf(sheet) {
  return withDistinctFronts([
    ...sheet.entries.map((entry) => termCard(entry, sheet)),
    ...blanksOf(sheet).map((blank) => blankCard(blank, sheet)),
  ]);
}

/**
 * Writes the cards as two unnamed columns, which fill Anki's basic card in any language. Anki would take a third column
 * for tags, and match names against its own translations. `html:false` makes it show markup as text.
 * @param {Card[]} cards
 */
export function toAnkiCsv(cards) {
  const rows = cards.map(({ front, back }) => `${csvCell(front)},${csvCell(back)}`);
  return `${["#separator:Comma", "#html:false", ...rows].join("\r\n")}\r\n`;
}

/** @param {Entry} entry @param {Sheet} sheet @returns {Card} */
function termCard({ term, pages, quote, explanation }, sheet) {
  return {
    front: side([term, term.toLowerCase() !== sheet.title.toLowerCase() && `(${sheet.title})`]),
    back: side(
      [quote, quote && sourceLine(sheet, pages)],
      explanation
        ? [explanation.text, attribution(explanation.title, creditLine(explanation), webAddress(explanation.url))]
        : [],
    ),
  };
}

/** @param {Blank} blank @param {Sheet} sheet @returns {Card} */
function blankCard({ question, answers, sentence, page }, sheet) {
  const givesItAway = answers.some((answer) => mentions(sheet.title, answer) || mentions(answer, sheet.title));
  return {
    front: side([question, !givesItAway && `(${sheet.title})`]),
    back: side([answers.join(" · ")], [sentence, sourceLine(sheet, page)]),
  };
}

/** Numbers repeated fronts, since two terms can have the same name. @param {Card[]} cards */
function withDistinctFronts(cards) {
  const taken = new Set();
  return cards.map((card) => {
    let { front } = card;
    for (let number = 2; taken.has(front.toLowerCase()); number++) front = `${card.front} (${number})`;
    taken.add(front.toLowerCase());
    return { ...card, front };
  });
}

/** @param {Sheet} sheet @param {string} pages */
function sourceLine({ title, credit, url }, pages) {
  return attribution(title, pages, credit && creditLine(credit), url);
}

/** @param {(string | null)[]} parts */
function attribution(...parts) {
  return `— ${parts.filter(Boolean).join(", ")}`;
}

/** @param {string} text @param {string} words */
function mentions(text, words) {
  return text.toLowerCase().includes(words.toLowerCase());
}

/**
 * Joins lines and paragraphs into one side of a card, skipping empty ones.
 * @param {(string | null | false)[][]} paragraphs each a list of lines
 */
function side(...paragraphs) {
  return paragraphs
    .map((lines) => lines.flatMap((line) => (line ? oneLine(line) : [])).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

/**
 * Quotes a cell and guards against CSV injection. A spreadsheet runs a cell that starts with = + - or @, and in some
 * locales it splits cells at semicolons.
 * @param {string} text
 */
function csvCell(text) {
  const inert = text.replace(/(^|;)(?="*[=+\-@])/gm, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}
