// Turns a snapshot, and what the reader settled about it, into the edits that keep it in the notebook.

/** @import { Edit } from "../shared/notebook.js" */
/** @import { Snapshot, Term } from "../shared/types.js" */
/** @import { TermPicker } from "./term-picker.js" */
import { Choices } from "../shared/choices.js";
import { meaningOf, meantBy, usageOf } from "../shared/meaning.js";
import { keySentencesOf, titleOf } from "./study-sheet.js";

const NO_ANSWER = { results: [], dictionary: [], correction: null, notices: [] };

/**
 * @param {Snapshot} snapshot with the added terms @param {Pick<TermPicker, "ticked" | "picks">} picker
 * @param {{page: string, topic: string, url: string}} place @returns {Promise<Edit[]>}
 */
export async function keepEdits(snapshot, { ticked, picks }, place) {
  const { document, language } = snapshot;
  const terms = [];
  for (const term of snapshot.terms ?? []) {
    const isTicked = ticked.includes(term);
    const explanation = isTicked ? await explain(snapshot, term) : null;
    terms.push({ key: term.key, ...describe(snapshot, term), explanation, ticked: isTicked });
  }
  const sentences = keySentencesOf(snapshot).map(({ text }) => text);
  const byKey = new Map(terms.map(({ key, ...term }) => [key, term]));
  return [
    { op: "keep", ...place, title: titleOf(document), language, document, terms, sentences },
    ...Object.entries(picks).map(([key, set]) => {
      return { op: "pick", page: place.page, key, set: { ...set, ...(set.added && byKey.get(key)) } };
    }),
  ];
}

/** What the text itself says of a term. @param {Snapshot} snapshot @param {Term} term */
export function describe({ document, choices }, term) {
  const { key, text, other_keys, alias } = term;
  const quote = new Choices(choices).of(key).refusesQuote ? null : usageOf(document, term).quote;
  return { text, other_keys, alias, quote: quote?.text ?? null, defines: quote?.defines ?? false };
}

/** While the server is away, only a meaning that was already chosen is known. @param {Snapshot} snapshot @param {Term} term */
export function explain(snapshot, term) {
  return meaningOf(snapshot, term, new AbortController().signal).then(
    ({ explanation }) => explanation,
    () => meantBy(new Choices(snapshot.choices).of(term.key), NO_ANSWER),
  );
}
