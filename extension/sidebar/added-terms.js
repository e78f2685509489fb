// Builds a key term, with its occurrences and a sentence, from text that the user selected or typed.

/** @import { Selected, Span, Term, TextDocument } from "../shared/types.js" */
import { request } from "../shared/client.js";
import { encloses, oneLine, paragraphAt, textAt, wholeWords } from "../shared/text.js";

/**
 * A term of the user's own. It has `spellings`, not offsets, so that it survives changes to the page.
 * @typedef {Selected & {key: string, other_keys: string[], spellings: string[]}} Added
 */

const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });
/** The segmenter takes the stop after an initial or a title for a sentence's end. */
const ABBREVIATED =
  /(?:^|[\s(.])(?:\p{Lu}|Mrs?|Ms|Dr|St|Mt|Prof|Gen|Fig|No|vs?|c|ca|e\.g|i\.e|z|bzw|sog|vgl|Nr|Mme|Sra?|Dra|np|tzw|т|гг?|им|см)\.\s*$/u;
/** German writes "am 3. Mai", where English would have ended a sentence. */
const ORDINAL = /\b(?:am|im|vom|zum|de[rmns]|bis|ab|seit) \d{1,2}\.\s*$/i;
/** Where a formula was left out. Such a sentence is never quoted. */
const HOLE = /(?:^|\s)…/;
/** Room for "The " before a term that a sentence is about. */
const OPENING_CHARACTERS = 4;

/** Strips the punctuation, quotation marks and citation marks that a selection often includes. @param {string} text */
export function trimPunctuation(text) {
  return oneLine(text).replace(/^[\s"“‘„«»「『《¿¡,;:、，。]+|(?:\[\d+\]|[\s"“”’«»」』》,.;:、，。；：])+$/g, "");
}

/**
 * Asks the server, which knows each language's inflections, for a term's keys and the ways that the text spells it.
 * @param {TextDocument} document @param {Selected} selected @param {boolean} isPrivate @returns {Promise<Added>}
 */
export async function findSpellings(document, selected, isPrivate) {
  const body = { ...document, term: selected.text, private: isPrivate };
  const { key, other_keys, spans } = await request("uses", body, new AbortController().signal);
  return {
    ...selected,
    key,
    other_keys,
    spellings: [...new Set(spans.flatMap((span) => textAt(document, span) ?? []))],
  };
}

/** @param {TextDocument} document @param {Added} added @returns {Term} */
export function termFrom(document, { text, key, other_keys, spellings, place, highlight }) {
  const spans = usesOf(document, [text, ...spellings]);
  const term = { text, key, other_keys, score: 0, spans, alias: null, alias_spans: [] };
  // The page may have changed since the text was selected, so a place counts only if the term is still there.
  if (highlight?.sentence && spans.some((use) => highlight.sentence && encloses(highlight.sentence, use))) {
    return { ...term, ...highlight };
  }
  const uses = spans.filter((span) => !HOLE.test(textAt(document, sentenceAround(document, span)) ?? ""));
  const use =
    uses.find((span) => place && encloses(place, span)) ??
    uses.find((span) => span.start - sentenceAround(document, span).start <= OPENING_CHARACTERS) ??
    uses[0];
  return { ...term, definition: null, sentence: use ? sentenceAround(document, use) : null };
}

/** @param {TextDocument} document @param {string[]} spellings */
function usesOf(document, spellings) {
  const pattern = wholeWords(spellings);
  return document.sections.flatMap(({ paragraphs }, section) =>
    paragraphs.flatMap((words, paragraph) =>
      [...words.matchAll(pattern)].map(({ index: start, 0: match }) => {
        return { section, paragraph, start, end: start + match.length, score: 0 };
      }),
    ),
  );
}

/** @param {TextDocument} document @param {Span} span @returns {Span} */
function sentenceAround(document, span) {
  const text = paragraphAt(document, span);
  let start = 0;
  for (const { index, segment } of SENTENCES.segment(text)) {
    if (ABBREVIATED.test(segment) || ORDINAL.test(segment)) continue;
    if (index + segment.length >= span.end) return { ...span, start, end: index + segment.trimEnd().length };
    if (index + segment.length <= span.start) start = index + segment.length;
  }
  return { ...span, start, end: text.length };
}
