// The reading view: shows a file as clean text, which the content script's code then highlights.

/** @import { Page } from "../content/page-reader.js" */
/** @import { Notice, Opened, PageStatus, PageUpdate, Prompt } from "../shared/types.js" */
import { FrameController } from "../content/frame-controller.js";
import { listenForCommands } from "../content/main.js";
import { onOwnConnection } from "../shared/broadcast-ports.js";
import { downloadFile, readFile } from "../shared/files.js";
import { openSidebar } from "../shared/panels.js";
import { Preferences } from "../shared/preferences.js";
import { noticeOf } from "../shared/problem.js";
import { keepText, keptText, receiveText } from "../shared/reading-view.js";
import { ignoreAbort, replaceableSignal } from "../shared/signals.js";
import { inspect } from "../shared/tab-access.js";
import { byId, inputById } from "../ui/dom.js";
import { permissionPrompt, pickFile, setUpFileInput, showPrompt } from "../ui/empty-state.js";
import { showServerNotices } from "../ui/server-status.js";
import { BookView } from "./book-view.js";

/** @type {Prompt} */
const INVITATION = {
  heading: "Read a file with highlights",
  text: "Drop a PDF, EPUB, HTML, Markdown or text file here. It stays on this computer.",
  actions: [{ label: "Choose a file…", run: pickFile, isMain: true }],
};

const tab = /** @type {chrome.tabs.Tab & {id: number}} */ (await chrome.tabs.getCurrent());
/** @type {{isReady: boolean, url: string, page: Page | null}} the file on show; `page` is null while it is being set */
const text = { isReady: false, url: "", page: null };
const host = { isAutomatic: () => true, read: async () => text.page };
const controller = new FrameController(await Preferences.open(tab.incognito), host);
const nextFile = replaceableSignal();
const nextBook = replaceableSignal();

/** @type {{file: Notice | null, text: Notice[]}} */
const problems = { file: null, text: [] };
let language = "";
const renderNotices = showServerNotices({
  notices: () => (problems.file ? [problems.file] : problems.text),
  language: () => language,
  refresh: () => controller.handleCommand({ type: "refresh" }),
  isPrivate: tab.incognito,
});

/**
 * Shows a prompt in place of the text, or the text if there is none, with any problem.
 * @param {Prompt | null} prompt @param {Notice | null} [problem]
 */
function showState(prompt, problem = null) {
  showPrompt(prompt);
  byId("text").hidden = byId("turn").hidden = Boolean(prompt);
  byId("tools").hidden = Boolean(prompt) || !text.isReady;
  problems.file = problem;
  renderNotices();
}

/** @param {Opened} opened */
async function show(opened) {
  /** @param {Page | null} page */
  const highlight = (page) => {
    text.page = page;
    controller.restart();
  };
  Object.assign(text, { isReady: true, url: opened.url });
  const book = new BookView(opened, highlight, nextBook());
  showState(null);
  await book.show().catch(ignoreAbort);
  // Tells an open sidebar that this tab can now be read.
  chrome.runtime.sendMessage({ type: "started" }).catch(() => {});
  if (!tab.incognito) await keepText(tab.id, location.search, opened);
}

/**
 * Reads and shows a file. If that fails, the previous file stays on screen.
 * @param {File | string} source a file, or its address @returns {Promise<void>}
 */
async function open(source) {
  const signal = nextFile();
  const url = typeof source === "string" ? source : "";
  const top = scrollY;
  try {
    if (url) showState({ heading: "Fetching the file…", text: url, isBusy: true });
    const file = typeof source === "string" ? await downloadFile(source, signal) : source;
    const reading = { heading: "Reading…", text: file.name, isBusy: true };
    showState(reading);
    const opened = await readFile(file, url, signal, (problem) => showState(reading, problem));
    signal.throwIfAborted();
    // An address of its own, so that the meanings chosen in one file do not hold in the next.
    if (!url) history.replaceState(null, "", `?file=${crypto.randomUUID()}`);
    await show(opened);
  } catch (error) {
    if (signal.aborted) return;
    const problem = noticeOf(error);
    if (problem.code === "site-not-allowed") return showState(permissionPrompt(url, () => open(url)));
    showState(text.isReady ? null : INVITATION, problem);
    scrollTo(0, top);
  }
}

/** Opens the file that this page's URL names, or else asks for one. */
async function openFromAddress() {
  const query = new URLSearchParams(location.search);
  const url = query.get("url")?.split("#")[0] ?? "";
  const opened = (await keptText(tab.id, location.search)) ?? (await receiveText(query.get("text") ?? ""));
  if (opened) return show(opened);
  if (/^(https?|file):$/.test(URL.parse(url)?.protocol ?? "")) return open(url);
  const again = "Skimlight stores no file, so this one must be opened again. Drop it here.";
  showState(query.size > 0 ? { ...INVITATION, text: again } : INVITATION);
}

history.scrollRestoration = "manual";
setUpFileInput(open);
setUpToolbar((status) => {
  problems.text = status.notices;
  language = status.language;
  // It chooses the typeface for Chinese and Japanese, and a PDF seldom declares it.
  if (language && !(byId("text").lang || "en").startsWith(language)) byId("text").lang = language;
  renderNotices();
});
onOwnConnection(tab.id, (port) => controller.addViewer(port));
chrome.runtime.onMessage.addListener(({ type }, _, respond) => {
  if (type === "inspect") respond({ ...inspect(), isReady: text.isReady, url: text.url });
});
listenForCommands(controller);
await openFromAddress();

/** Connects the toolbar's switches to the controller. @param {(status: PageStatus) => void} onStatus */
function setUpToolbar(onStatus) {
  const [highlight, skim] = [inputById("highlight"), inputById("skim")];
  highlight.addEventListener("change", () => controller.handleCommand({ type: "highlight", on: highlight.checked }));
  skim.addEventListener("change", () => controller.handleCommand({ type: "skim", on: skim.checked }));
  // A sidebar can be opened only before any `await`, so the tab's window must be known already.
  chrome.tabs.onAttached.addListener((id, { newWindowId }) => {
    if (id === tab.id) tab.windowId = newWindowId;
  });
  byId("sidebar").addEventListener("click", () => openSidebar(tab));

  /** @param {PageUpdate} update */
  const postMessage = (update) => {
    if (update.type !== "status") return;
    const { highlighting, marks, notices } = update.status;
    highlight.checked = highlighting;
    skim.checked = update.status.skim.on;
    const isWaiting = highlighting && marks === null && notices.length === 0;
    byId("waiting").textContent = isWaiting ? "Finding terms…" : "";
    onStatus(update.status);
  };
  controller.addViewer({ name: "toolbar", postMessage, disconnect() {}, onDisconnect: { addListener() {} } });
}
