// The toolbar popup: lookup, and the controls for the current tab.

/** @import { Choice, PageStatus, Question, Snapshot } from "../shared/types.js" */
import { Choices, UNSETTLED } from "../shared/choices.js";
import { questionAbout, usageOf } from "../shared/meaning.js";
import { handOver, onHandoff, openSidebar } from "../shared/panels.js";
import { isTransient } from "../shared/problem.js";
import { hasReadingView, openReadingView } from "../shared/reading-view.js";
import { replaceableSignal } from "../shared/signals.js";
import { isWikipedia } from "../shared/sites.js";
import { injectIntoTab, sendToTab, WHY_RESTRICTED } from "../shared/tab-access.js";
import { normaliseSelection } from "../shared/text.js";
import { byId, el, fill, inputById } from "../ui/dom.js";
import { lookupView } from "../ui/lookup-view.js";
import { showServerNotices } from "../ui/server-status.js";
import { quoteView } from "../ui/term-details.js";
import { setUpAlways, setUpHighlighting } from "./page-controls.js";
import { LanguageChoice, setUpSearchBox } from "./search-box.js";

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const tabId = tab.id ?? chrome.tabs.TAB_ID_NONE;

/** The page's selection, and the paragraph around it, which tells the server the sense that is meant. */
let selected = { selection: "", context: "" };
let frameId = 0;
/** @type {Snapshot | null} */
let snapshot = null;
const nextLookup = replaceableSignal();
let lookedUp = "";
const language = new LanguageChoice(tab.incognito, () => {
  lookUp(lookedUp);
  updateNotices();
});
const search = setUpSearchBox(lookUp, () => language.code);

/** @param {string} term */
function lookUp(term) {
  const signal = nextLookup();
  lookedUp = term;
  fill(byId("result"), term && resultFor(term, signal));
}

/** @param {string} term @param {AbortSignal} signal */
function resultFor(term, signal) {
  const { key, question } =
    term === selected.selection
      ? questionOnPage(snapshot, language.code, tab, selected)
      : bareQuestion(term, language.code, tab);
  /** @param {Partial<Choice>} choice */
  const choose = (choice) => {
    if (!snapshot || !key) return;
    const choices = new Choices(snapshot.choices);
    choices.change(key, choice);
    snapshot.choices = choices.entries;
    sendToTab(tabId, { type: "choose", key, choice }, frameId);
  };
  const { quote } = question;
  const lookup = lookupView(question, { isPrivate: tab.incognito, choose, search }, signal);
  return el("div", { class: "term-details" }, quote?.defines && quoteView(quote, question, [term], choose), lookup);
}

/** @type {Pick<PageStatus, "notices" | "language">} */
let page = { notices: [], language: "" };
const updateNotices = showServerNotices({
  notices: () => page.notices.filter((notice) => !isTransient(notice)),
  language: () => page.language,
  offered: () => language.code,
  refresh: () => sendToTab(tabId, { type: "refresh" }),
  onStatus: (status) => language.offer(status.languages),
  isPrivate: tab.incognito,
});

let isPdf = false;
byId("sidebar").addEventListener("click", async () => {
  await Promise.all([openSidebar(tab), isPdf && handOver("pdf", tab.windowId, tabId)]);
  window.close();
});
for (const id of ["open-file", "read"]) {
  byId(id).addEventListener("click", async () => {
    await openReadingView(tab, isPdf && id === "read" ? { url: tab.url } : undefined);
    window.close();
  });
}
byId("open-file").hidden = !hasReadingView(tab.incognito);
byId("options").addEventListener("click", async () => {
  await chrome.runtime.openOptionsPage();
  window.close();
});

if (!tab.incognito && tab.url?.startsWith("http")) await setUpAlways(new URL(tab.url).hostname);

const access = await injectIntoTab(tab);
if (access.kind === "page") {
  selected = { selection: normaliseSelection(access.selection), context: access.context };
  frameId = access.frameId;
  if (selected.selection)
    snapshot = await chrome.tabs.sendMessage(tabId, { type: "snapshot" }, { frameId }).catch(() => null);
  language.followPage(snapshot?.terms ? snapshot.language : access.language);
  setUpHighlighting(tabId, access, (status) => {
    page = status;
    language.followPage(status.language);
    updateNotices();
  });
} else {
  isPdf = access.kind === "pdf" || access.kind === "private-pdf";
  if (isPdf) byId("sidebar").textContent = "Summarise this PDF";
  if (hasReadingView(tab.incognito) && (access.kind === "pdf" || access.kind === "local-pdf")) {
    byId("read").hidden = false;
    byId("sidebar").classList.remove("primary");
  }
  // Opening the popup unlocks every page that can be unlocked.
  byId("closed").textContent = WHY_RESTRICTED[access.kind === "locked" ? "forbidden" : access.kind];
  byId("closed").hidden = false;
  byId("page").hidden = true;
}

await onHandoff("lookup", tab.windowId, search);
if (selected.selection && !inputById("term").value) search(selected.selection);

/**
 * Builds the lookup for a typed term, which uses no context from the page.
 * @param {string} term @param {string} language @param {chrome.tabs.Tab} tab
 * @returns {{key: string, question: Question}}
 */
function bareQuestion(term, language, tab) {
  const onWikipedia = isWikipedia(URL.parse(tab.url ?? "")?.hostname ?? "");
  return { key: "", question: { quote: null, query: { term, language, context: "" }, choice: UNSETTLED, onWikipedia } };
}

/**
 * Builds the lookup for selected text. It matches the term's card, unless the user picked another language. `key` is
 * the term's key on the page, or empty if a picked meaning should not be saved there.
 * @param {Snapshot | null} snapshot @param {string} language
 * @param {chrome.tabs.Tab} tab @param {{selection: string, context: string}} selected
 * @returns {{key: string, question: Question}}
 */
function questionOnPage(snapshot, language, tab, { selection: text, context }) {
  if (snapshot?.language !== language) {
    const { question } = bareQuestion(text, language, tab);
    return { key: "", question: { ...question, query: { term: text, language, context, subject: tab.title } } };
  }
  const usages = (snapshot.terms ?? []).map((term) => usageOf(snapshot.document, term));
  const unlisted = { key: text.toLowerCase(), text, spellings: [text], isTerm: false, quote: null, context };
  const usage = usages.find(({ spellings }) => spellings.includes(text)) ?? unlisted;
  return { key: usage.key, question: questionAbout(snapshot, usage) };
}
