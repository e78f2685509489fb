// What the popup asks about a term. `key` names it on the page, or is empty if the page has no say.

/** @import { Question, Snapshot } from "../shared/types.js" */
import { questionAbout, wordingOf } from "../shared/meaning.js";
import { isWikipedia } from "../shared/sites.js";

/**
 * A typed term need not come from the page.
 * @param {string} term @param {string} language @param {chrome.tabs.Tab} tab
 * @returns {{key: string, question: Question}}
 */
export function bareQuestion(term, language, tab) {
  const onWikipedia = isWikipedia(URL.parse(tab.url ?? "")?.hostname ?? "");
  return { key: "", question: { quote: null, query: { term, language, context: "" }, choice: null, onWikipedia } };
}

/**
 * A selected term means what it does on its card, unless the reader asks in another language.
 * @param {Snapshot | null} snapshot @param {string} language
 * @param {chrome.tabs.Tab} tab @param {{selection: string, context: string}} selected
 * @returns {{key: string, question: Question}}
 */
export function questionOnPage(snapshot, language, tab, { selection: text, context }) {
  if (snapshot?.language !== language) {
    const { question } = bareQuestion(text, language, tab);
    return { key: "", question: { ...question, query: { term: text, language, context, subject: tab.title } } };
  }
  const wordings = (snapshot.terms ?? []).map((term) => wordingOf(snapshot.document, term));
  const unlisted = { key: text.toLowerCase(), text, spellings: [text], isTerm: false, quote: null, context };
  const wording = wordings.find(({ spellings }) => spellings.includes(text)) ?? unlisted;
  return { key: wording.key, question: questionAbout(snapshot, wording) };
}
