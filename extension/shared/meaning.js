// Builds the lookup for a term and picks its explanation. The card, the sidebar, the popup and the study sheet all use
// this module, so a term means the same thing in each.

/** @import { Answers, Article, Candidate, Choice, DictionarySense, Explanation, Offer, Question } from "./types.js" */
/** @import { Quote, Snapshot, Subject, Term, TextDocument, TermUsage } from "./types.js" */
import { Choices } from "./choices.js";
import { request } from "./client.js";
import { counted, inReadingOrder, paragraphAt, textAt } from "./text.js";

const WORDNET_LICENCE = {
  licence: "© Princeton University",
  licenceUrl: "https://wordnet.princeton.edu/license-and-commercial-use",
};

/**
 * Returns what an export may say of a term: the page's quote, unless it was refused, and the explanation that was picked
 * or that fits. Only the local index is asked.
 * @param {Snapshot} snapshot @param {Term} term @param {AbortSignal} signal
 * @returns {Promise<{quote: Quote | null, explanation: Explanation | null}>}
 */
export async function meaningOf(snapshot, term, signal) {
  const { quote, query, choice } = questionAbout(snapshot, usageOf(snapshot.document, term));
  const answer = await request("lookup", { ...query, private: true }, signal);
  return { quote: choice.refusesQuote ? null : quote, explanation: meantBy(choice, answer) };
}

/**
 * Returns the explanation that may be stated. The reader's word comes first, then the live wiki's, then the index's.
 * @param {Choice} choice @param {Answers["lookup"]} local
 */
export function meantBy({ picked, live }, local) {
  return picked === "none" ? null : (picked ?? live ?? bestExplanation(local));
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
  return { quote, query, choice: new Choices(choices).of(key), onWikipedia: wiki?.isWikipedia ?? false };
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
 * Lists the meanings that the reader may pick, under headings that claim nothing.
 * @param {Answers["lookup"][]} answers the live one first, if there is one
 * @param {Explanation | null} shown is not listed again
 * @param {boolean} withRelated whether articles that only mention the term serve as a last resort
 * @returns {Offer[]}
 */
export function offersIn(answers, shown, withRelated) {
  /** @param {Explanation[]} meanings */
  const others = (meanings) => meanings.filter(({ title, text }) => title !== shown?.title || text !== shown.text);
  const results = answers.flatMap((answer) => answer.results);
  const distinct = results.filter((article) => article === results.find(({ title }) => title === article.title));
  /** @param {Article["match"][]} matches */
  const articles = (...matches) => others(distinct.filter(({ match }) => matches.includes(match)).map(fromArticle));
  const senses = others(answers[0].dictionary.map(fromDictionary));
  const namesakes = articles("exact", "sense");
  const offers = [
    { name: "words", heading: "In the dictionary", meanings: senses, inView: shown?.kind === "article" ? 1 : 3 },
    { name: "namesakes", heading: shown ? "Other articles" : "Possible articles", meanings: namesakes, inView: 2 },
    { name: "head", heading: "On part of the term", meanings: articles("head"), inView: 1 },
  ].filter(({ meanings }) => meanings.length > 0);
  const related = { name: "related", heading: "Related articles", meanings: articles("search"), inView: 2 };
  return offers.length === 0 && withRelated && !shown && related.meanings.length > 0 ? [related] : offers;
}

/**
 * Returns the article on a corrected spelling, if the answer has one.
 * @param {Answers["lookup"]} answer
 */
export function correctedIn({ results }) {
  const article = results.find(({ match }) => match === "close");
  return article ? fromArticle(article) : null;
}

/** @param {Article} article @returns {Explanation} */
function fromArticle({ title, summary, url, source, licence, licence_url }) {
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
