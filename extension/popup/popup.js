// The toolbar popup: the search box, and the controls for the current tab.

/** @import { Askable, Choice, PageStatus, Question, Snapshot } from "../shared/types.js" */
import { Choices } from "../shared/choices.js";
import { questionAbout, usageOf } from "../shared/meaning.js";
import { handOver, onHandoff, openSidebar } from "../shared/panels.js";
import { isTransient, Problem } from "../shared/problem.js";
import { hasReadingView, openReadingView } from "../shared/reading-view.js";
import { askableTab, injectIntoTab, sendToTab, WHY_RESTRICTED } from "../shared/tab-access.js";
import { normaliseSelection } from "../shared/text.js";
import { byId } from "../ui/dom.js";
import { moreFold, rememberMore } from "../ui/more.js";
import { bareQuestion, SearchBox } from "../ui/search-box.js";
import { showServerNotices } from "../ui/server-status.js";
import { LanguageChoice } from "./language-choice.js";
import { setUpAlways, setUpHighlighting } from "./page-controls.js";

const ASK_PDF = "To ask this PDF a question, first open it in the reading view or the sidebar, with a button below.";

const [[tab]] = await Promise.all([chrome.tabs.query({ active: true, currentWindow: true }), rememberMore("popup")]);
const tabId = tab.id ?? chrome.tabs.TAB_ID_NONE;

/** The page's selection, and the paragraph around it, which tells the server the sense that is meant. */
let selected = { selection: "", context: "" };
let frameId = 0;
/** @type {Snapshot | null} */
let snapshot = null;
const entering = injectIntoTab(tab);
/** @type {Askable} A question may be typed before the page has been entered. */
const text = {
  async wholeText() {
    const access = await entering;
    if (access.kind === "page") return askableTab(tabId, access.frameId).wholeText();
    if (access.kind.endsWith("pdf")) throw new Problem("unread-pdf", ASK_PDF);
    return null;
  },
  showPassage: (passage) => askableTab(tabId, frameId).showPassage(passage),
};
const language = new LanguageChoice(tab.incognito, () => {
  search.lookUpAgain();
  updateNotices();
});
const search = new SearchBox({
  isPrivate: tab.incognito,
  text: () => text,
  url: () => tab.url ?? "",
  language: () => language.code,
  onPage: (term) => (term === selected.selection ? selectedTerm() : null),
  // The results need the room.
  onSearch: () => moreFold().removeAttribute("open"),
});
// Firefox loads the popup before it shows it, and focus given too early is lost.
const takeFocus = () => document.activeElement === document.body && search.field.focus();
for (const event of ["focus", "resize"]) addEventListener(event, takeFocus);
requestAnimationFrame(takeFocus);
takeFocus();

function selectedTerm() {
  const { key, question } = questionOnPage(snapshot, language.code, tab, selected);
  /** @param {Partial<Choice>} choice */
  const choose = (choice) => {
    if (!snapshot || !key) return;
    const choices = new Choices(snapshot.choices);
    choices.change(key, choice);
    snapshot.choices = choices.entries;
    sendToTab(tabId, { type: "choose", key, choice }, frameId);
  };
  return { question, choose };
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
// A task is handed over first: opening the sidebar may close this popup at once, and its later calls are lost.
byId("sidebar").addEventListener("click", async () => {
  await Promise.all([isPdf && handOver("pdf", tab.windowId, tabId), openSidebar(tab)]);
  window.close();
});
byId("notebook").hidden = tab.incognito;
byId("keep").addEventListener("click", async () => {
  await Promise.all([handOver("notes", tab.windowId, "keep"), openSidebar(tab)]);
  window.close();
});
byId("notebook").addEventListener("click", async () => {
  await chrome.tabs.create({ url: "/notebook/notebook.html" });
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

const access = await entering;
if (access.kind === "page") {
  selected = { selection: normaliseSelection(access.selection), context: access.context };
  frameId = access.frameId;
  byId("keep").hidden = tab.incognito;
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
  byId("read").hidden = !(hasReadingView(tab.incognito) && ["pdf", "local-pdf"].includes(access.kind));
  byId("sidebar").classList.toggle("primary", access.kind === "private-pdf");
  // Opening the popup unlocks every page that can be unlocked.
  byId("closed").textContent = WHY_RESTRICTED[access.kind === "locked" ? "forbidden" : access.kind];
  byId("closed").hidden = false;
  byId("page").hidden = byId("page-settings").hidden = true;
}

await onHandoff("lookup", tab.windowId, (selection) => search.searchSelection(selection));
if (selected.selection && !search.field.value) search.searchSelection(selected.selection);

/**
 * Builds the lookup for selected text. It matches the term's card, unless the user picked another language. `key` is
 * the term's key on the page, or empty if a picked meaning should not be saved there.
 * @param {Snapshot | null} snapshot @param {string} language
 * @param {chrome.tabs.Tab} tab @param {{selection: string, context: string}} selected
 * @returns {{key: string, question: Question}}
 */
function questionOnPage(snapshot, language, tab, { selection: text, context }) {
  if (snapshot?.language !== language) {
    const question = bareQuestion(text, language, tab.url ?? "");
    return { key: "", question: { ...question, query: { term: text, language, context, subject: tab.title } } };
  }
  const usages = (snapshot.terms ?? []).map((term) => usageOf(snapshot.document, term));
  const unlisted = { key: text.toLowerCase(), text, spellings: [text], isTerm: false, quote: null, context };
  const usage = usages.find(({ spellings }) => spellings.includes(text)) ?? unlisted;
  return { key: usage.key, question: questionAbout(snapshot, usage) };
}
