// Builds the lookup for a term and picks its explanation. The card, the sidebar, the popup and the study sheet all use
// this module, so a term means the same thing in each.

/** @import { Answers, Article, Candidate, DictionarySense, Explanation, Question, Quote } from "./types.js" */
/** @import { Snapshot, Subject, Term, TextDocument, TermUsage } from "./types.js" */
import { request } from "./client.js";
import { counted, inReadingOrder, paragraphAt, textAt } from "./text.js";

const WORDNET_LICENCE = {
  licence: "© Princeton University",
  licenceUrl: "https://wordnet.princeton.edu/license-and-commercial-use",
};

/**
 * Returns a term's quote from the page, and the explanation that was picked or that fits. Only the local index is
 * asked.
 * @param {Snapshot} snapshot @param {Term} term @param {AbortSignal} signal
 * @returns {Promise<{quote: Quote | null, explanation: Explanation | null}>}
 */
export async function meaningOf(snapshot, term, signal) {
  const { quote, query, choice } = questionAbout(snapshot, usageOf(snapshot.document, term));
  return {
    quote,
    explanation: choice ?? bestExplanation(await request("lookup", { ...query, private: true }, signal)),
  };
}

/**
 * Returns a term's spellings, quote and context. These are strings, not offsets, so they survive changes to the page.
 * @param {TextDocument} document @param {Term | Candidate} found
 * @returns {TermUsage}
 */
export function usageOf(document, found) {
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
    // What the user adds has no score, and may be any word.
    isTerm: found.score > 0,
    quote: quoted ? { text: textAt(document, quoted) ?? "", defines: Boolean(definition) } : null,
    context: place ? paragraphAt(document, place) : "",
  };
}

/**
 * Builds a term's lookup request, which is the same wherever the term occurs on the page.
 * @param {Snapshot} snapshot @param {TermUsage} usage
 * @returns {Question}
 */
export function questionAbout({ document, language, topics, wiki, choices }, usage) {
  const { key, text, spellings, isTerm, quote, context } = usage;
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
 * Returns the article that fits, or else the dictionary sense that does, or null.
 * @param {Answers["lookup"]} answer
 * @returns {Explanation | null}
 */
export function bestExplanation({ results, dictionary }) {
  const article = results.find(({ fits }) => fits);
  const sense = dictionary.find(({ fits }) => fits);
  if (article) return fromArticle(article);
  return sense ? fromDictionary(sense) : null;
}

/**
 * Lists the other meanings to offer, and a spelling guess. Articles that only mention the term are a last resort.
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
 * Gathers what the card and the sidebar show about a term before they ask the server.
 * @param {Snapshot} snapshot @param {TermUsage} usage
 * @returns {Subject}
 */
export function subjectOf(snapshot, usage) {
  const { key, other_keys, text, spellings } = usage;
  return {
    key,
    other_keys,
    text,
    spellings,
    language: snapshot.language,
    ...questionAbout(snapshot, usage),
    reason: reasonFor(snapshot, key),
  };
}

/** Writes the text under "Why it was picked". @param {Snapshot} snapshot @param {string} key */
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
