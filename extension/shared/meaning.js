// A term means one thing on a page. The card, the sidebar, the popup and the study sheet all find it here.

/** @import { Answers, Article, Candidate, DictionarySense, Explanation, Question, Quote, Snapshot, Subject, Term, TextDocument, Wording } from "./types.js" */
import { request } from "./client.js";
import { counted, inReadingOrder, paragraphAt, textAt } from "./text.js";

const WORDNET_LICENCE = {
  licence: "© Princeton University",
  licenceUrl: "https://wordnet.princeton.edu/license-and-commercial-use",
};

/**
 * All that may be said of a term: the page's own words, and the one outside explanation that fits, or that the reader
 * chose. Only the local index is asked.
 * @param {Snapshot} snapshot @param {Term} term @param {AbortSignal} signal
 * @returns {Promise<{quote: Quote | null, explanation: Explanation | null}>}
 */
export async function meaningOf(snapshot, term, signal) {
  const { quote, query, choice } = questionAbout(snapshot, wordingOf(snapshot.document, term));
  return { quote, explanation: choice ?? fitting(await request("lookup", { ...query, private: true }, signal)) };
}

/**
 * How a document writes and explains a term. It holds no places, so it outlasts changes to the page.
 * @param {TextDocument} document @param {Term | Candidate} found
 * @returns {Wording}
 */
export function wordingOf(document, found) {
  const { key, other_keys, sentence, definition } = found;
  const text = "term" in found ? found.term : found.text;
  const uses = "term" in found ? [found] : [...found.spans, ...found.alias_spans];
  const quoted = definition ?? sentence;
  const place = quoted ?? uses[0];
  return {
    key,
    other_keys,
    text,
    spellings: [...new Set([text, ...uses.map((use) => textAt(document, use) ?? "")])],
    // What the reader adds has no score, and may be any word.
    isTerm: found.score > 0,
    quote: quoted ? { text: textAt(document, quoted) ?? "", defines: Boolean(definition) } : null,
    context: place ? paragraphAt(document, place) : "",
  };
}

/**
 * The lookup to make for a term, which is the same wherever on the page it is met.
 * @param {Snapshot} snapshot @param {Wording} wording
 * @returns {Question}
 */
export function questionAbout({ document, language, topics, wiki, choices }, wording) {
  const { key, text, spellings, isTerm, quote, context } = wording;
  const others = topics.filter((topic) => topic !== text);
  const title = document.title ?? "";
  const query = {
    term: text,
    language,
    context,
    subject: title,
    terms: isTerm ? [text, ...others] : others,
    link: wiki?.links.find(([label]) => spellings.includes(label))?.[1] ?? "",
    exclude: wiki ? title : "",
  };
  return { quote, query, choice: new Map(choices).get(key) ?? null, onWikipedia: wiki?.isWikipedia ?? false };
}

/**
 * The article that fits, or else the dictionary's sense that does. Nothing else may be shown unless it is chosen.
 * @param {Answers["lookup"]} answer
 * @returns {Explanation | null}
 */
export function fitting({ results, dictionary }) {
  const article = results.find(({ fits }) => fits);
  const sense = dictionary.find(({ fits }) => fits);
  if (article) return fromArticle(article);
  return sense ? fromDictionary(sense) : null;
}

/**
 * What may be offered beside the meaning on show. An article that merely mentions the term is a last resort.
 * @param {Answers["lookup"]} answer @param {Explanation | null} meant
 * @param {boolean} mayBeTypo false for a page's own term: "NAIRU" must not be explained as Nauru
 */
export function alternatives({ results, dictionary }, meant, mayBeTypo) {
  /** @param {Article["match"][]} matches */
  const articles = (...matches) => results.filter(({ match }) => matches.includes(match)).map(fromArticle);
  const spellings = mayBeTypo ? articles("close") : [];
  const guess = meant ? null : (spellings[0] ?? null);
  const shown = meant ?? guess;
  const senses = [...articles("exact", "sense"), ...spellings, ...dictionary.map(fromDictionary)];
  const areRelated = senses.length === 0;
  const others = areRelated ? articles("search") : senses;
  return {
    guess,
    areRelated,
    others: others.filter(({ title, text }) => title !== shown?.title || text !== shown.text),
  };
}

/** @param {Article} article @returns {Explanation} */
export function fromArticle({ title, summary, url, source, licence, licence_url }) {
  return { kind: "article", title, text: summary, url, source, licence, licenceUrl: licence_url };
}

/** @param {DictionarySense} sense @returns {Explanation} */
function fromDictionary({ word, part_of_speech, text, source }) {
  return { kind: "dictionary", title: `${word} (${part_of_speech})`, text, url: "", source, ...WORDNET_LICENCE };
}

/** @param {Term} term */
export function occurrencesOf(term) {
  return [...term.spans, ...term.alias_spans].sort(inReadingOrder);
}

/**
 * @param {Snapshot} snapshot @param {Wording} wording
 * @returns {Subject}
 */
export function subjectOf(snapshot, wording) {
  const { key, other_keys, text, spellings } = wording;
  return {
    key,
    other_keys,
    text,
    spellings,
    language: snapshot.language,
    ...questionAbout(snapshot, wording),
    reason: reasonFor(snapshot, key),
  };
}

/** @param {Snapshot} snapshot @param {string} key */
function reasonFor(snapshot, key) {
  const terms = snapshot.terms ?? [];
  const rank = terms.findIndex((term) => term.key === key);
  if (rank < 0) return "A term that an author might mark, though not among the page’s first.";
  const places = occurrencesOf(terms[rank]);
  const standing = `Number ${rank + 1} among the key terms`;
  if (places.length < 2) return `${standing}.`;
  const sections = new Set(places.map((span) => span.section)).size;
  return `${standing}, used ${places.length} times in ${counted(sections, "section")}.`;
}
