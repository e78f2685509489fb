// The reading view: opens a file, shows it in the way that suits its format, and has the content script's code highlight it.

/** @import { Anchored } from "../content/anchoring.js" */
/** @import { Notice, Opened, PageStatus, Prompt } from "../shared/types.js" */
/** @import { Stage, View } from "./types.js" */
import { FrameController } from "../content/frame-controller.js";
import { listenForCommands } from "../content/main.js";
import { Passages } from "../content/passages.js";
import { onOwnConnection } from "../shared/broadcast-ports.js";
import { checkSize, downloadFile, formatOf, readFile, refusalOf } from "../shared/files.js";
import { keepFile, keepText, keptFile } from "../shared/kept-files.js";
import { fileName } from "../shared/kept-text.js";
import { Preferences } from "../shared/preferences.js";
import { noticeOf } from "../shared/problem.js";
import { receiveFile } from "../shared/reading-view.js";
import { inspect } from "../shared/tab-access.js";
import { byId, fill, iconButton } from "../ui/dom.js";
import { permissionPrompt, pickFile, setUpFileInput, showPrompt } from "../ui/empty-state.js";
import { noticeView } from "../ui/notices.js";
import { showServerNotices } from "../ui/server-status.js";
import { BookView } from "./book-view.js";
import { Bookmark, fingerprintOf } from "./bookmark.js";
import { openEpub } from "./epub/book.js";
import { openPdf, warmUp } from "./pdf/pages.js";
import { PdfView } from "./pdf/view.js";
import { textBook } from "./text-book.js";
import { setUpSwitches } from "./toolbar.js";

/** @type {Prompt} */
const INVITATION = {
  heading: "Read a file with highlights",
  text: "Drop a PDF, EPUB, HTML, Markdown or text file here. It stays on this computer.",
  actions: [{ label: "Choose a file…", run: pickFile, isMain: true }],
};
/** A title page needs no notice that it has no prose, and `#unread` has the other. */
const NOT_FOR_THE_HEADER = new Set(["no-text", "unread-pages"]);

const tab = /** @type {chrome.tabs.Tab & {id: number}} */ (await chrome.tabs.getCurrent());
/** @type {{life: AbortController, url: string, fingerprint?: string | null, view?: View, text: Anchored | null, isUnread: boolean} | null} the file on show */
let current = null;
/** @type {AbortController | null} a file that is being opened. The one on show stays until it has been. */
let opening = null;
/** @type {PageStatus | null} */
let status = null;
/** @type {Set<string>} the codes of the notices that the reader has dismissed for this file */
const dismissed = new Set();

const host = { isAutomatic: () => true, name: keptName, read: async () => current?.text ?? null };
const controller = new FrameController(await Preferences.open(tab.incognito), host);
const passages = new Passages({
  wholeText: async () => current?.view?.wholeText() ?? null,
  turnTo: async (span) => current?.view?.turnTo(span) ?? null,
});
const renderNotices = showServerNotices({
  notices: () => status?.notices.filter(({ code }) => !NOT_FOR_THE_HEADER.has(code) && !dismissed.has(code)) ?? [],
  language: () => status?.language ?? "",
  refresh: () => controller.handleCommand({ type: "refresh" }),
  isPrivate: tab.incognito,
});

/** Each chapter is kept as a text of its own. */
function keptName() {
  const { fingerprint, view, text } = current ?? {};
  if (!fingerprint || !view || !text) return "";
  return fileName(fingerprint, text.document.book ? view.spot.chapter : null);
}

/** Shows a notice that the reader can dismiss, or none. @param {"refusal" | "unread"} id @param {Notice | null} [notice] */
function showDismissible(id, notice) {
  const view = notice && noticeView(notice);
  view?.append(iconButton("close", "Dismiss", () => view.remove()));
  fill(byId(id), view);
}

function dismissNotices() {
  for (const { code } of status?.notices ?? []) dismissed.add(code);
  renderNotices();
}

function showProgress() {
  const isWaiting = status?.highlighting && status.marks === null && status.notices.length === 0 && !current?.isUnread;
  byId("waiting").textContent = opening ? "Opening…" : isWaiting ? "Finding terms…" : "";
}

/**
 * Opens a file. If it is refused, the one on show is left alone.
 * @param {Opened | string} source a file, or its address @param {boolean} isNew whether this page's address is not yet its own
 * @returns {Promise<void>}
 */
async function open(source, isNew) {
  opening?.abort();
  const life = new AbortController();
  const name = typeof source === "string" ? source : source.file.name;
  opening = life;
  showDismissible("refusal");
  showPrompt(current ? null : { heading: "Opening…", text: name, isBusy: true });
  showProgress();
  try {
    const opened = typeof source === "string" ? { file: await downloadFile(source, life.signal), url: source } : source;
    await show(opened, isNew, life);
  } catch (error) {
    if (life.signal.aborted) return;
    if (life !== current?.life) life.abort();
    opening = null;
    const problem = noticeOf(error);
    const needsLeave = problem.code === "site-not-allowed";
    showPrompt(current ? null : needsLeave ? permissionPrompt(name, () => open(source, isNew)) : INVITATION);
    if (!needsLeave) showDismissible("refusal", refusalOf(name, problem));
    showProgress();
  }
}

/** @param {Opened} opened @param {boolean} isNew @param {AbortController} life ends when another file takes its place */
async function show({ file, url, text: known }, isNew, life) {
  const { signal } = life;
  checkSize(file.size);
  const format = await formatOf(file);
  // A PDF's pages do not wait for the server.
  const reading = format === "epub" ? null : Promise.resolve(known ?? readFile(file, signal, () => {}));
  reading?.catch(() => {});
  const naming = tab.incognito ? null : fingerprintOf(file).catch(() => null);
  const pdf = format === "pdf" ? await openPdf(file, signal) : null;
  const book = pdf ? null : reading ? textBook((await reading).document) : await openEpub(file);
  const fingerprint = await naming;
  signal.throwIfAborted();

  const shown = takeStage(life, url, pdf ? "pdf" : "book");
  // An address of its own, so that the meanings chosen in one file do not hold in the next.
  if (isNew) history.replaceState(null, "", `?file=${crypto.randomUUID()}`);
  const bookmark = new Bookmark(fingerprint, signal);
  /** @type {Stage} */
  const stage = {
    show(text) {
      shown.text = text;
      controller.restart();
      bookmark.rememberSoon();
    },
    repaint() {
      controller.repaint();
      passages.paint();
    },
    jump: (spot) => bookmark.jump(spot),
    leave: () => bookmark.leave(),
  };
  /** @type {View} */
  const view = book
    ? new BookView(book, stage, signal)
    : await PdfView.open(/** @type {any} */ (pdf), file.name, stage, signal);
  Object.assign(shown, { view, fingerprint });
  await bookmark.follow(view, pageInAddress());
  // Tells an open sidebar that this tab can now be read.
  chrome.runtime.sendMessage({ type: "started" }).catch(() => {});
  if (!tab.incognito) keepFile(tab.id, location.search, { file, url });

  try {
    const text = await reading;
    signal.throwIfAborted();
    if (text && view instanceof PdfView) await view.setText(text.document);
    showDismissible("unread", text?.notices[0]);
    if (text && !tab.incognito) keepText(tab.id, text);
  } catch (error) {
    signal.throwIfAborted();
    shown.isUnread = true;
    showDismissible("unread", noticeOf(error));
    showProgress();
  }
}

/** Puts away the file on show, and makes room for another. @param {AbortController} life @param {string} url @param {"pdf" | "book"} kind */
function takeStage(life, url, kind) {
  current?.life.abort();
  /** @type {NonNullable<typeof current>} */
  const shown = { life, url, text: null, isUnread: false };
  [current, opening] = [shown, null];
  dismissed.clear();
  controller.restart();
  passages.show(null);
  document.body.dataset.kind = kind;
  byId("tools").hidden = false;
  showPrompt(null);
  showDismissible("unread");
  return shown;
}

/** The page that a PDF's web address asks for, as in `paper.pdf#page=4`. */
function pageInAddress() {
  const page = /#(?:.*&)?page=(\d+)/.exec(new URLSearchParams(location.search).get("url") ?? "")?.[1];
  return page ? { chapter: 0, page: Number(page) } : null;
}

/** Opens the file that this page's URL names, or else asks for one. */
async function openFromAddress() {
  const query = new URLSearchParams(location.search);
  const url = query.get("url")?.split("#")[0] ?? "";
  const opened = (await keptFile(tab.id, location.search)) ?? (await receiveFile(query.get("text") ?? ""));
  if (opened) return open(opened, false);
  // Most files are PDFs, and this is done by the time that one has been fetched or chosen.
  warmUp().catch(() => {});
  if (/^(https?|file):$/.test(URL.parse(url)?.protocol ?? "")) return open(url, false);
  const again = "Skimlight keeps a file only while its tab is open, so this one must be opened again. Drop it here.";
  showPrompt(query.size > 0 ? { ...INVITATION, text: again } : INVITATION);
}

history.scrollRestoration = "manual";
byId("standing").append(iconButton("close", "Dismiss", dismissNotices));
setUpFileInput((file) => open({ file, url: "" }, true));
setUpSwitches(controller, tab, (now) => {
  status = now;
  // It chooses the typeface for Chinese and Japanese, and a text seldom declares it.
  if (now.language && !(byId("text").lang || "en").startsWith(now.language)) byId("text").lang = now.language;
  showProgress();
  renderNotices();
});
onOwnConnection(tab.id, (port) => {
  controller.addViewer(port);
  // The popup and the sidebar have the search box, so a book's text is gathered while the question is typed.
  current?.view?.wholeText().catch(() => {});
});
chrome.runtime.onMessage.addListener(({ type }, _, respond) => {
  if (type === "inspect")
    respond({ ...inspect(), isReady: Boolean(current), url: current?.url ?? "", fileId: location.search });
});
listenForCommands(controller, passages);
await openFromAddress();
