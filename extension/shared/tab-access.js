// Injects the content script into a tab and sends it commands, or finds out why the tab is restricted.

/** @import { Askable, PageCommand, Port } from "./types.js" */
import { connectToOwnPage } from "./broadcast-ports.js";
import { IS_FIREFOX } from "./browser.js";
import { Problem } from "./problem.js";
import { hasReadingView, READING_VIEW } from "./reading-view.js";

export const CONTENT_SCRIPT = { js: ["/content/loader.js"], css: ["/content/highlights.css"] };

const SAMPLE_PAGE = chrome.runtime.getURL("welcome/sample.html");
/** A frame that never finishes loading must not hold up the page around it. */
const FRAME_TIMEOUT_MS = 1500;
/** A frame with less text is an advert or a widget. */
const MIN_FRAME_CHARACTERS = 400;

/**
 * `frameId` is the frame with the most text. A "forbidden" page is closed to all extensions; a "locked" one opens
 * once the user invokes Skimlight there or allows the site. A "local-pdf" is one that the browser will not hand over.
 * `loadedAt` tells that frame's document from the next one in the same tab.
 * `fileUrl` and `fileId`, which tells its file from the next, are given only by the reading view, which is "empty"
 * until it has a text.
 * @typedef {{kind: "page", frameId: number, loadedAt: number, selection: string, context: string,
 *   language: string, fileUrl?: string, fileId?: string}} OpenPage
 * @typedef {OpenPage | {kind: "pdf" | "private-pdf" | "local-pdf" | "forbidden" | "file" | "locked" | "empty" | "own"}} Access
 */

/** The message for each kind of tab that cannot be highlighted. */
export const WHY_RESTRICTED = {
  pdf: "The browser’s PDF viewer cannot be highlighted, but Skimlight can show the PDF in a page of its own.",
  "private-pdf": "In a private window a PDF cannot be highlighted. Skimlight can summarise it in the sidebar.",
  "local-pdf": "The browser does not hand a PDF on your disk to Skimlight, so you must choose it or drop it.",
  forbidden: "The browser keeps extensions out of this page, so it cannot be highlighted. Lookup still works.",
  file: "The browser has not let Skimlight read local files. Allow that on its extensions page, or drop the file on the sidebar.",
  locked:
    "Skimlight reads a page only when you ask: click its toolbar button. The browser’s own pages can never be read.",
  empty: "The reading view has no text yet.",
  own: "This is one of Skimlight’s own pages. Open an article to highlight it, or look a term up.",
};

/**
 * Starts the content script in a tab and its frames, and says what kind of page it is.
 * @param {chrome.tabs.Tab} tab @returns {Promise<Access>}
 */
export async function injectIntoTab(tab) {
  const tabId = tab.id ?? chrome.tabs.TAB_ID_NONE;
  const view = await chrome.tabs.sendMessage(tabId, { type: "inspect" }, { frameId: 0 }).catch(() => null);
  if (view && !view.isReady) return { kind: "empty" };
  if (view)
    return {
      kind: "page",
      frameId: 0,
      loadedAt: view.loadedAt,
      selection: view.selection,
      context: view.context,
      language: "",
      fileUrl: view.url,
      fileId: view.fileId,
    };
  try {
    const [top] = await inspectFrames({ tabId });
    if (top.isPdf) return { kind: await kindOfPdf(tab) };
    await inject(tabId, top);
    const frames = top.hasFrames ? await injectIntoFrames(tabId) : [];
    const main = frames.reduce((best, frame) => (frame.characters > best.characters ? frame : best), top);
    const { selection, context } = [top, ...frames].find((frame) => frame.selection) ?? top;
    const { frameId, loadedAt, language } = main;
    return { kind: "page", frameId, loadedAt, selection, context, language };
  } catch {
    const kind = whyRestricted(tab);
    return { kind: kind === "pdf" ? await kindOfPdf(tab) : kind };
  }
}

/**
 * Opens a port on which a tab's content script, a reading view or the sample page sends its updates.
 * @param {number} tabId @param {OpenPage} page @param {"popup" | "sidebar"} name @returns {Port}
 */
export function connectToTab(tabId, { frameId, fileUrl }, name) {
  return fileUrl === undefined ? chrome.tabs.connect(tabId, { name, frameId }) : connectToOwnPage(tabId, name);
}

/**
 * @param {number} tabId @param {PageCommand} command
 * @param {number} [frameId] every frame, if left out
 */
export async function sendToTab(tabId, command, frameId) {
  // The page may have gone since the click, and then there is nothing to do.
  await chrome.tabs.sendMessage(tabId, command, frameId === undefined ? {} : { frameId }).catch(() => {});
}

/**
 * The text in a frame, for the search box. See content/passages.js.
 * @param {number} tabId @param {number} frameId @returns {Askable}
 */
export function askableTab(tabId, frameId) {
  /** @param {object} message */
  const send = (message) => chrome.tabs.sendMessage(tabId, message, { frameId }).catch(() => null);
  return {
    async wholeText() {
      const { document = null, problem } = (await send({ type: "whole-text" })) ?? {};
      if (problem) throw new Problem(problem.code, problem.message);
      return document;
    },
    showPassage: async (passage) => Boolean(await send({ type: "show-passage", passage })),
  };
}

/**
 * Guesses from the URL alone whether a tab is restricted, for callers that cannot await `injectIntoTab`.
 * @param {chrome.tabs.Tab} tab
 */
export function looksRestricted({ url }) {
  const address = URL.parse(url ?? "");
  if (!address || [READING_VIEW, SAMPLE_PAGE].some((own) => address.href.startsWith(own))) return false;
  return !/^(https?|file):$/.test(address.protocol) || /\.pdf$/i.test(address.pathname);
}

/** @param {chrome.tabs.Tab} tab */
async function kindOfPdf({ url, incognito }) {
  const isFetchable =
    !url?.startsWith("file:") || (!IS_FIREFOX && (await chrome.extension.isAllowedFileSchemeAccess()));
  if (!isFetchable) return "local-pdf";
  return hasReadingView(incognito) ? "pdf" : "private-pdf";
}

/** @param {chrome.tabs.Tab} tab */
function whyRestricted({ url, title }) {
  if (!url) return "locked";
  if (url.startsWith(READING_VIEW)) return "empty";
  if (url.startsWith(chrome.runtime.getURL(""))) return "own";
  const { protocol, pathname } = new URL(url);
  // Firefox keeps extensions out of its PDF viewer, so only the name can tell.
  const namedPdf = /\.pdf$|\/pdf(\/|$)/i.test(pathname) || /\.pdf\b/i.test(title ?? "");
  if (namedPdf && /^(https?|file):$/.test(protocol)) return "pdf";
  return protocol === "file:" ? "file" : "forbidden";
}

/** Starts the content script in subframes with enough text, and gives up on slow ones. @param {number} tabId */
function injectIntoFrames(tabId) {
  const enter = async () => {
    const frames = await inspectFrames({ tabId, allFrames: true });
    const readable = frames.filter((frame) => frame.frameId !== 0 && frame.characters >= MIN_FRAME_CHARACTERS);
    await Promise.all(readable.map((frame) => inject(tabId, frame)));
    return readable;
  };
  /** @type {Promise<never[]>} */
  const givenUp = new Promise((resolve) => setTimeout(resolve, FRAME_TIMEOUT_MS, []));
  return Promise.race([enter().catch(() => givenUp), givenUp]);
}

/** @param {chrome.scripting.InjectionTarget} target */
async function inspectFrames(target) {
  const results = await chrome.scripting.executeScript({ target, func: inspect, injectImmediately: true });
  return results.flatMap(({ frameId, result }) => (result ? [{ frameId, ...result }] : []));
}

/** Describes a frame and its selection. It is serialised and run in the tab, so it can use nothing from this module. */
export function inspect() {
  const selection = getSelection();
  const hasFrames = window.length > 0;
  const block = selection?.anchorNode?.parentElement?.closest("p, li, dd, td, blockquote, div");
  return {
    started: "skimlightStarted" in globalThis,
    loadedAt: performance.timeOrigin,
    isPdf: document.contentType === "application/pdf",
    language: document.documentElement.lang ?? "",
    hasFrames,
    // biome-ignore lint/performance/useDomNodeTextContent: scripts and hidden text must not count
    characters: (hasFrames || window !== top) && innerWidth > 0 ? (document.body?.innerText.length ?? 0) : 0,
    selection: selection?.toString().trim().slice(0, 200) ?? "",
    context: selection?.isCollapsed ? "" : (block?.textContent?.slice(0, 2000) ?? ""),
  };
}

/** @param {number} tabId @param {{frameId: number, started: boolean}} frame */
async function inject(tabId, { frameId, started }) {
  const target = { tabId, frameIds: [frameId] };
  // See content/css-injection.js. Firefox needs the sheet on every element in any case.
  const func = () => void Object.assign(globalThis, { skimlightUnstyled: true });
  if (!started && IS_FIREFOX) await chrome.scripting.insertCSS({ target, files: CONTENT_SCRIPT.css });
  else if (!started) await chrome.scripting.executeScript({ target, func, injectImmediately: true });
  // Harmless a second time, and it returns only when the script is listening.
  await chrome.scripting.executeScript({ target, files: CONTENT_SCRIPT.js, injectImmediately: true });
}
