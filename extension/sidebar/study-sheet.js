// Gathers a study sheet's content, whatever its format.

/** @import { OwnMark } from "../shared/notebook.js" */
/** @import { Explanation, Snapshot, Span, Term, TextDocument } from "../shared/types.js" */
/** @import { Point, Row } from "./outline.js" */
import { Choices } from "../shared/choices.js";
import { request } from "../shared/client.js";
import { meaningOf, occurrencesOf } from "../shared/meaning.js";
import { citePages } from "../shared/pages.js";
import { isWikipedia } from "../shared/sites.js";
import { allParagraphs, countWords, encloses, inReadingOrder, textAt, wholeWords } from "../shared/text.js";
import { webAddress } from "../ui/dom.js";
import { briefOf, outlineOf } from "./outline.js";

/**
 * @typedef {object} Entry
 * @property {string} term
 * @property {string} pages
 * @property {string | null} quote
 * @property {boolean} defines
 * @property {Explanation | null} explanation
 * @property {boolean} isOwn the reader ticked it, added it or picked its meaning
 */
/** @typedef {{question: string, answers: string[], sentence: string, page: string}} Blank */
/** @typedef {Pick<Explanation, "source" | "licence">} Credit */
/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string | null} url
 * @property {Credit | null} credit for the page's own sentences, if their licence is known
 * @property {Entry[]} entries each with something to say
 * @property {string[]} leftOut the terms of which nothing can be said
 * @property {Blank[]} blanks for the terms, in reading order
 * @property {Blank[]} facts blanks for the reader's marks, then for dates and figures
 * @property {OwnMark[]} marks
 * @property {number} textLength in characters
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
const WIKIPEDIA = { source: "Wikipedia", licence: "CC BY-SA 4.0" };

/**
 * What a sheet is made from.
 * @typedef {object} Material
 * @property {Snapshot} snapshot
 * @property {Term[]} terms the ticked ones
 * @property {Record<string, import("../shared/notebook.js").Pick>} picks
 * @property {string} address
 * @property {import("../shared/kept-text.js").KeptText} kept
 */

/** @param {Material} material @param {AbortSignal} signal @returns {Promise<Sheet>} */
export async function gatherSheet({ snapshot, terms, picks, address, kept: { name, page } }, signal) {
  const choices = new Choices(snapshot.choices);
  /** @type {Entry[]} */
  const entries = [];
  for (const term of terms) {
    const { quote, explanation } = await meaningOf(snapshot, term, signal);
    const pages = citePages(snapshot.document, occurrencesOf(term), PAGES_PER_TERM);
    const isOwn = Boolean(picks[term.key]?.ticked || choices.of(term.key).picked);
    const [text, defines] = [quote?.text ?? null, quote?.defines ?? false];
    entries.push({ term: nameOf(term), pages, quote: text, defines, explanation, isOwn });
  }
  const url = webAddress(address);
  const quoted = terms.filter(({ key }) => !choices.of(key).refusesQuote);
  return {
    title: titleOf(snapshot.document),
    url,
    credit: url && isWikipedia(new URL(url).hostname) ? WIKIPEDIA : null,
    entries: entries.filter(({ quote, explanation }) => quote || explanation),
    leftOut: entries.flatMap(({ term, quote, explanation }) => (quote || explanation ? [] : term)),
    blanks: blanksFor(snapshot.document, quoted),
    facts: await factsIn(snapshot, page ? name : "", signal),
    // Asked for afresh: the click on the export's button may itself have saved a note.
    marks: (page && (await request("notebook/page", { page: name }, signal)).page?.marks) ?? [],
    textLength: allParagraphs(snapshot.document).join("").length,
    brief: briefOf(snapshot),
    outline: outlineOf(snapshot),
  };
}

/** @param {TextDocument} document */
export function titleOf({ book, title }) {
  return [book, title].filter(Boolean).join(": ") || "Untitled";
}

/** The brief's and the sections' key sentences, once each and in reading order. @param {Snapshot} snapshot */
export function keySentencesOf(snapshot) {
  const sentences = [...briefOf(snapshot), ...outlineOf(snapshot).flatMap((row) => row.sentences)];
  return [...new Map(sentences.map((one) => [one.text, one])).values()].sort((a, b) => inReadingOrder(a.span, b.span));
}

/**
 * Asks for the blanks that a deck would have on marks, dates and figures. With no notebook, a sheet does without them.
 * @param {Snapshot} snapshot @param {string} page its name, if it is kept @param {AbortSignal} signal
 * @returns {Promise<Blank[]>}
 */
async function factsIn(snapshot, page, signal) {
  const { document, language } = snapshot;
  const key = keySentencesOf(snapshot);
  const terms = snapshot.terms?.map(({ key, text }) => ({ key, text }));
  const unkept = { page: "unkept", title: titleOf(document), language, document, terms };
  const body = page ? { page } : { unkept: { ...unkept, sentences: key.map(({ text }) => text) } };
  const { blanks } = await request("notebook/blanks", body, signal).catch(() => ({ blanks: [] }));
  return blanks.map(({ pieces }) => {
    const sentence = pieces.join("");
    const spans = key.flatMap(({ text, span }) => (text === sentence ? span : []));
    return {
      question: pieces.map((piece, at) => (at % 2 ? GAP : piece)).join(""),
      answers: [...new Set(pieces.filter((_, at) => at % 2))],
      sentence,
      page: citePages(document, spans),
    };
  });
}

/** All of a sheet's blanks. No sentence is asked twice, since one card would answer the other. @param {Sheet} sheet */
export function blanksOf({ blanks, facts }) {
  return [...blanks.filter(({ sentence }) => !facts.some((fact) => fact.sentence === sentence)), ...facts];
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
  /** @type {typeof blanks} */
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
 * @param {TextDocument} document @param {Span} span @param {Term[]} terms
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
