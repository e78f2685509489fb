// Gathers a study sheet's content, whatever its format.

/** @import { Explanation, Snapshot, Span, Term, TextDocument } from "../shared/types.js" */
/** @import { Point, Row } from "./outline.js" */
import { Choices } from "../shared/choices.js";
import { meaningOf, occurrencesOf } from "../shared/meaning.js";
import { citePages } from "../shared/pages.js";
import { isWikipedia } from "../shared/sites.js";
import { countWords, encloses, inReadingOrder, textAt, wholeWords } from "../shared/text.js";
import { webAddress } from "../ui/dom.js";
import { briefOf, outlineOf } from "./outline.js";

/** @typedef {{term: string, pages: string, quote: string | null, explanation: Explanation | null}} Entry */
/** @typedef {{question: string, answers: string[], sentence: string, span: Span, page: string}} Blank */
/** @typedef {Pick<Explanation, "source" | "licence" | "licenceUrl">} Credit */
/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string | null} url
 * @property {Credit | null} credit for the page's own sentences, if their licence is known
 * @property {Entry[]} entries each with something to say
 * @property {string[]} leftOut the terms of which nothing can be said
 * @property {Blank[]} blanks in reading order
 * @property {Point[]} brief
 * @property {Row[]} outline
 */

const PAGES_PER_TERM = 12;
const GAP = "_____";
/** With fewer words around it, a gap could be anything. */
const MIN_CLUE_WORDS = 5;
const TERMS_PER_BLANK = 2;
/** What makes a word part of an identifier: `max_depth`, `os.path`, `std::vector`, `--force`. */
const JOINED_BEFORE = String.raw`_|\w(?:\.|::)|\s--`;
const JOINED_AFTER = String.raw`_|(?:\.|::)\w`;
/** @type {Credit} */
const WIKIPEDIA = {
  source: "Wikipedia",
  licence: "CC BY-SA 4.0",
  licenceUrl: "https://creativecommons.org/licenses/by-sa/4.0/",
};

/**
 * @param {Snapshot} snapshot @param {Term[]} terms @param {string} address @param {AbortSignal} signal
 * @returns {Promise<Sheet>}
 */
export async function gatherSheet(snapshot, terms, address, signal) {
  /** @type {Entry[]} */
  const entries = [];
  for (const term of terms) {
    const { quote, explanation } = await meaningOf(snapshot, term, signal);
    const pages = citePages(snapshot.document, occurrencesOf(term), PAGES_PER_TERM);
    entries.push({ term: nameOf(term), pages, quote: quote?.text ?? null, explanation });
  }
  const url = webAddress(address);
  const choices = new Choices(snapshot.choices);
  const quoted = terms.filter(({ key }) => !choices.of(key).refusesQuote);
  return {
    title: [snapshot.document.book, snapshot.document.title].filter(Boolean).join(": ") || "Untitled",
    url,
    credit: url && isWikipedia(new URL(url).hostname) ? WIKIPEDIA : null,
    entries: entries.filter(({ quote, explanation }) => quote || explanation),
    leftOut: entries.flatMap(({ term, quote, explanation }) => (quote || explanation ? [] : term)),
    blanks: blanksFor(snapshot.document, quoted),
    brief: briefOf(snapshot),
    outline: outlineOf(snapshot),
  };
}

/** Whether an outline's row says more than its heading. @param {Row} row */
export function hasSummary({ sentences, phrases }) {
  return sentences.length > 0 || Boolean(phrases?.length);
}

/** Such as "Simple English Wikipedia, CC BY-SA 4.0". @param {Credit} credit */
export function creditLine({ source, licence }) {
  return [source, licence].filter(Boolean).join(", ");
}

/** @param {Term} term */
function nameOf({ text, alias }) {
  return alias ? `${text} (${alias})` : text;
}

/**
 * Builds the fill-in-the-blank questions, one for each sentence, since a second would show the first one's answer.
 * @param {TextDocument} document @param {Term[]} terms best first
 */
function blanksFor(document, terms) {
  const placed = terms.flatMap((term) => {
    const span = term.definition ?? term.sentence;
    return span ? { term, span } : [];
  });
  const blanks = [...Map.groupBy(placed, ({ span }) => textAt(document, span)).values()].flatMap((group) => {
    const { span } = group[0];
    // A definition asks for the term that it defines.
    const defined = group.flatMap(({ term }) => (term.definition ? term : []));
    const asked = defined.length > 0 ? defined : group.map(({ term }) => term);
    return blankFor(document, span, asked.slice(0, TERMS_PER_BLANK)) ?? blankFor(document, span, [asked[0]]) ?? [];
  });
  /** @type {Blank[]} */
  const kept = [];
  // A term's passage may begin with the sentence before its own, which can be another term's.
  for (const blank of blanks) if (!kept.some(({ span }) => overlap(span, blank.span))) kept.push(blank);
  return kept.sort((a, b) => inReadingOrder(a.span, b.span));
}

/** @param {Span} a @param {Span} b */
function overlap(a, b) {
  return a.section === b.section && a.paragraph === b.paragraph && a.start < b.end && b.start < a.end;
}

/**
 * Blanks out every use of the terms and their acronyms in a sentence. Null if too few words are left.
 * @param {TextDocument} document @param {Span} span @param {Term[]} terms @returns {Blank | null}
 */
function blankFor(document, span, terms) {
  const sentence = textAt(document, span) ?? "";
  const uses = terms.flatMap(occurrencesOf).flatMap((use) => (encloses(span, use) && textAt(document, use)) || []);
  const words = wholeWords([...uses, ...terms.map(({ text }) => text)]);
  const pattern = new RegExp(`(?<!${JOINED_BEFORE})(?:${words.source})(?!${JOINED_AFTER})`, words.flags);
  const answers = sentence.match(pattern);
  const question = sentence.replace(pattern, GAP);
  if (!answers || countWords([question]) < MIN_CLUE_WORDS) return null;
  const areAlike = answers.every((answer) => answer.toLowerCase() === answers[0].toLowerCase());
  return { question, answers: areAlike ? [answers[0]] : answers, sentence, span, page: citePages(document, [span]) };
}
