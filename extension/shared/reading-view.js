// Opens the reading view, and hands it a file that the sidebar has read.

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
export function showInReadingView(beside, { file, url, text }) {
  /** @param {Blob} blob */
  const lend = (blob) => {
    const address = URL.createObjectURL(blob);
    setTimeout(() => URL.revokeObjectURL(address), HANDOVER_MS);
    return address;
  };
  const json = JSON.stringify({ bytes: lend(file), name: file.name, url, text });
  return openReadingView(beside, { text: lend(new Blob([json])) });
}

/**
 * Fetches the file that `showInReadingView` passed.
 * @param {string} address the `text` that `showInReadingView` gave @returns {Promise<Opened | null>} null once it has lapsed
 */
export async function receiveFile(address) {
  if (!address.startsWith("blob:")) return null;
  try {
    const { bytes, name, url, text } = await (await fetch(address)).json();
    return { file: new File([await (await fetch(bytes)).blob()], name), url, text };
  } catch {
    return null;
  }
}
