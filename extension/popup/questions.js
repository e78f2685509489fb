// What the popup asks about a term. `key` names it on the page, or is empty if the page has no say.

/** @import { Question, Snapshot } from "../shared/types.js" */
import { questionAbout, wordingOf } from "../shared/meaning.js";
import { isWikipedia } from "../shared/sites.js";

/**
 * A typed term need not come from the page.
 * @param {string} term @param {chrome.tabs.Tab} tab
 * @returns {{key: string, question: Question}}
 */
export function bareQuestion(term, tab) {
  const onWikipedia = isWikipedia(URL.parse(tab.url ?? "")?.hostname ?? "");
  return { key: "", question: { quote: null, query: { term, context: "" }, choice: null, onWikipedia } };
}

/**
 * A selected term means what it does on its card.
 * @param {Snapshot | null} snapshot @param {chrome.tabs.Tab} tab @param {{selection: string, context: string}} selected
 * @returns {{key: string, question: Question}}
 */
export function questionOnPage(snapshot, tab, { selection: text, context }) {
  if (!snapshot) {
    const { question } = bareQuestion(text, tab);
    return { key: "", question: { ...question, query: { term: text, context, subject: tab.title } } };
  }
  const wordings = (snapshot.terms ?? []).map((term) => wordingOf(snapshot.document, term));
  const unlisted = { key: text.toLowerCase(), text, spellings: [text], quote: null, context };
  const wording = wordings.find(({ spellings }) => spellings.includes(text)) ?? unlisted;
  return { key: wording.key, question: questionAbout(snapshot, wording) };
}
