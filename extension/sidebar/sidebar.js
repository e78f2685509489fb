// The sidebar's entry point: renders the current source's outline, key terms and brief.

/** @import { Choice, Prompt, Selected, Snapshot, Span, Term, TextDocument } from "../shared/types.js" */
import { KeptText } from "../shared/kept-text.js";
import { extentOf } from "../shared/pages.js";
import { onHandoff, outlinedTab } from "../shared/panels.js";
import { Preferences } from "../shared/preferences.js";
import { hasReadingView } from "../shared/reading-view.js";
import { paragraphAt } from "../shared/text.js";
import { button, byId, el, inputById } from "../ui/dom.js";
import { setUpFileInput, showPrompt } from "../ui/empty-state.js";
import { rememberMore } from "../ui/more.js";
import { SearchBox } from "../ui/search-box.js";
import { showServerNotices } from "../ui/server-status.js";
import { showBrief } from "./brief-view.js";
import { setUpTabs, toast } from "./controls.js";
import { NotesView } from "./notes-view.js";
import { lengthOf, outlineOf, readingTime, totalWords } from "./outline.js";
import { markCurrent, showOutline } from "./outline-view.js";
import { Picks } from "./picks.js";
import { saveSheet } from "./sheet-download.js";
import { Sources } from "./sources.js";
import { TermPicker } from "./term-picker.js";
import { showTerms } from "./terms-view.js";

const CONTEXT_CHARACTERS = 110;

const { id: windowId = chrome.windows.WINDOW_ID_CURRENT, incognito } = await chrome.windows.getCurrent();
const sources = new Sources(windowId, await Preferences.open(incognito), render);
const kept = new KeptText(() => {
  picker.refresh();
  render();
});
const picker = new TermPicker(await Picks.open(incognito, kept), renderTerms);
byId("notes-tab").hidden = incognito;
const notes = new NotesView(kept, picker, sources);

const search = new SearchBox({
  isPrivate: incognito,
  text: () => sources.current,
  url: () => sources.current?.url ?? "",
  language: () => sources.current?.snapshot?.language ?? "en",
});
/** @type {object | string | undefined} the file or the page that its results are from */
let searched;

const renderNotices = showServerNotices({
  notices: () => sources.current?.notices ?? [],
  language: () => sources.current?.snapshot?.language ?? "en",
  refresh: () => sources.current?.refresh(),
  isPrivate: incognito,
});
/** @type {{snapshot?: Snapshot | null, url?: string, prompt?: Prompt | null, skimAmount?: number, selected?: Selected | null}} what is on screen */
const drawn = {};

const actions = {
  isPrivate: incognito,
  picker,
  snapshot: () => picker.snapshot,
  /** @param {string} key @param {Partial<Choice>} choice */
  choose: (key, choice) => sources.current?.choose(key, choice),
  /** @param {number} section */
  showSection: (section, paragraph = 0) => sources.current?.showSection(section, paragraph),
  /** @param {Span} span */
  showSpan(span) {
    sources.current?.showSpan(span);
    // From a tab of its own, the sidebar hides the page.
    const snapshot = (outlinedTab() ? sources.current : sources.file)?.snapshot;
    return snapshot ? quoteView(snapshot.document, span) : null;
  },
  /** @param {Term} term */
  hide(term) {
    const source = sources.current;
    const known = { ...term, language: source?.snapshot?.language ?? "en" };
    source?.setKnown(known, true);
    const undo = button("Undo", "undo", () => {
      source?.setKnown(known, false);
      toast();
      byId("terms-tab").focus();
    });
    toast(el("span", {}, `“${term.text}” is hidden${incognito ? " here" : " on every page"}.`), undo);
    undo.focus();
  },
};

function render() {
  const { current, file, page } = sources;
  const { snapshot = null, prompt = null, skimAmount = 1, url } = current ?? {};
  kept.follow((snapshot && current?.name) || "");
  renderNotices();
  if ((file ?? page?.textId) !== searched) search.clearResults();
  searched = file ?? page?.textId;
  byId("close-file").hidden = !file;
  byId("read").hidden = !file?.opened || !hasReadingView(incognito);
  byId("highlight-row").hidden = Boolean(file) || typeof page?.highlighting !== "boolean";
  inputById("highlight").checked = page?.highlighting ?? false;
  byId("skim-row").hidden = Boolean(file);
  inputById("skim").checked = page?.skimming ?? false;
  if (prompt !== drawn.prompt) showPrompt(prompt, file ? "" : "You can also drop a PDF, EPUB or text file here.");
  if (snapshot !== drawn.snapshot || url !== drawn.url) renderSnapshot(snapshot);
  if (snapshot !== drawn.snapshot || skimAmount !== drawn.skimAmount) showBrief(snapshot, skimAmount, actions);
  const selected = file || !snapshot ? null : page?.selected;
  if (selected && selected !== drawn.selected) picker.offer(selected);
  Object.assign(drawn, { prompt, snapshot, url, skimAmount, selected });
  markCurrent(current?.position ?? null);
  notes.render();
  // A page's own script does this for it.
  if (file && snapshot) kept.exchangeChoices(snapshot, (choices) => file.restoreChoices(choices));
}

/** @param {Snapshot | null} snapshot */
function renderSnapshot(snapshot) {
  for (const id of ["tabs", "views"]) byId(id).hidden = !snapshot;
  byId("export").hidden = !snapshot?.terms || snapshot.sections.includes(null);
  byId("title").textContent = snapshot?.document.title || "Skimlight";
  for (const id of ["title", "outline", "terms", "points", "brief"]) byId(id).lang = snapshot?.language ?? "en";

  const rows = snapshot ? outlineOf(snapshot) : [];
  const words = totalWords(rows);
  byId("facts").textContent = snapshot
    ? `${readingTime(words)} · ${extentOf(snapshot.document) || lengthOf(snapshot, words)}`
    : "";
  showOutline(rows, actions);
  picker.follow(snapshot, sources.current?.url ?? "");
  renderTerms();
}

function renderTerms() {
  showTerms(picker.snapshot?.terms ?? null, actions);
  picker.showTicks();
}

/** @param {"markdown" | "csv" | "deck"} format */
function exportAs(format) {
  const { snapshot, ticked: terms, picks } = picker;
  if (snapshot) saveSheet(format, { snapshot, terms, picks, address: sources.current?.url ?? "", kept });
}

document.body.classList.toggle("in-tab", outlinedTab() !== null);
setUpTabs();
rememberMore("sidebar");
setUpFileInput((file) => sources.openFile(file));
byId("read").addEventListener("click", () => sources.moveToReadingView());
byId("close-file").addEventListener("click", () => sources.closeFile());
byId("highlight").addEventListener("change", () => sources.page?.setHighlighting(inputById("highlight").checked));
byId("skim").addEventListener("change", () => sources.page?.setSkimming(inputById("skim").checked));
byId("skim-amount").addEventListener("input", () =>
  sources.current?.setSkimAmount(inputById("skim-amount").valueAsNumber),
);
byId("export-markdown").addEventListener("click", () => exportAs("markdown"));
byId("export-deck").addEventListener("click", () => exportAs("deck"));
byId("export-csv").addEventListener("click", () => exportAs("csv"));
await sources.start();
await onHandoff("notes", windowId, (task) => notes.begin(task));

/**
 * Quotes a span with the words around it, for when there is no page to scroll to.
 * @param {TextDocument} document @param {Span} span
 */
function quoteView(document, span) {
  const text = paragraphAt(document, span);
  const from = Math.max(0, span.start - CONTEXT_CHARACTERS);
  const to = span.end + CONTEXT_CHARACTERS;
  const before = text.slice(from, span.start);
  const after = text.slice(span.end, to);
  return el(
    "blockquote",
    { class: "quote", dir: "auto" },
    from > 0 ? before.replace(/^(?:\S{0,20}\s|[\udc00-\udfff])?/, "… ") : before,
    el("mark", {}, text.slice(span.start, span.end)),
    to < text.length ? after.replace(/(?:\s\S{0,20}|[\ud800-\udbff])?$/, " …") : after,
  );
}
