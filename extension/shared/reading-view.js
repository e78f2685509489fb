// Opens the reading view, and keeps its text for a reload. Session storage is memory, never the disk.

/** @import { Opened } from "./types.js" */
import { IS_FIREFOX } from "./browser.js";

export const READING_VIEW = chrome.runtime.getURL("reading/reading.html");
const HANDOVER_MS = 60_000;

/** Whether the reading view can open. Chrome shows no extension page in a private tab. @param {boolean} isPrivate */
export function hasReadingView(isPrivate) {
  return IS_FIREFOX || !isPrivate;
}

/**
 * @param {chrome.tabs.Tab | null | undefined} beside
 * @param {{url?: string, text?: string}} [query] a file's address, or a text's from `showInReadingView`
 */
export function openReadingView(beside, query) {
  const url = query ? `${READING_VIEW}?${new URLSearchParams(query)}` : READING_VIEW;
  // Chrome's PDF viewer reports a tab that belongs to no window.
  const place = beside && beside.windowId >= 0 && { windowId: beside.windowId, index: beside.index + 1 };
  return chrome.tabs.create({ url, ...place });
}

/**
 * Opens the reading view on a file that has been read. It is passed as a blob URL, which has no quota.
 * @param {chrome.tabs.Tab | null} beside @param {Opened} opened
 */
export function showInReadingView(beside, { document, url, pdf }) {
  /** @param {Blob} blob */
  const lend = (blob) => {
    const address = URL.createObjectURL(blob);
    setTimeout(() => URL.revokeObjectURL(address), HANDOVER_MS);
    return address;
  };
  const json = JSON.stringify({ document, url, pdf: pdf instanceof Blob ? lend(pdf) : pdf });
  return openReadingView(beside, { text: lend(new Blob([json])) });
}

/**
 * Fetches the file that `showInReadingView` passed.
 * @param {string} address the `text` that `showInReadingView` gave @returns {Promise<Opened | null>} null once it has lapsed
 */
export async function receiveText(address) {
  if (!address.startsWith("blob:")) return null;
  try {
    const { document, url, pdf } = await (await fetch(address)).json();
    return { document, url, pdf: pdf.startsWith("blob:") ? await (await fetch(pdf)).blob() : pdf };
  } catch {
    return null;
  }
}

/**
 * Saves a tab's text in session storage for a reload, unless it exceeds the quota.
 * @param {number} tabId @param {string} search the view's query @param {Opened} opened
 */
export function keepText(tabId, search, { document, url, pdf }) {
  const kept = { search, json: JSON.stringify({ document, url, pdf: pdf instanceof Blob ? "" : pdf }) };
  return chrome.storage.session.set({ [`text:${tabId}`]: kept }).catch(() => forgetText(tabId));
}

/** @param {number} tabId @param {string} search @returns {Promise<Opened | null>} */
export async function keptText(tabId, search) {
  /** @type {Record<string, {search: string, json: string} | undefined>} */
  const { [`text:${tabId}`]: kept } = await chrome.storage.session.get(`text:${tabId}`);
  return kept?.search === search ? JSON.parse(kept.json) : null;
}

/** @param {number} tabId */
export function forgetText(tabId) {
  return chrome.storage.session.remove(`text:${tabId}`);
}
