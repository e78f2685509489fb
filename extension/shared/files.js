// Fetches a file and has the server extract its text. The server never fetches anything, so it is sent the bytes.

/** @import { Notice, ReadText } from "./types.js" */
import { IS_FIREFOX } from "./browser.js";
import { requestWithRetry } from "./client.js";
import { Problem } from "./problem.js";

const MAX_MEGABYTES = 200;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
const SAVE_AND_DROP = "Save it, then drop the file here.";

/**
 * Fetches a PDF or an EPUB with the user's cookies, and from the browser's cache if it is there.
 * @param {string} url @param {AbortSignal} signal
 */
export async function downloadFile(url, signal) {
  const { protocol, hostname, pathname } = new URL(url);
  const response = await fetch(url, { credentials: "include", cache: "force-cache", signal }).catch(async () => {
    if (protocol === "file:")
      throw new Problem("unreachable", "The browser will not hand over a local file. Drop it here.");
    const allowed = await chrome.permissions.contains({ origins: [`${protocol}//${hostname}/*`] });
    throw new Problem(allowed ? "unreachable" : "site-not-allowed", `The file could not be fetched. ${SAVE_AND_DROP}`);
  });
  if (!response.ok)
    throw new Problem("unreachable", `The site answered with status ${response.status}. ${SAVE_AND_DROP}`);
  checkSize(Number(response.headers.get("Content-Length")));
  const blob = await response.blob();
  const format = await formatOf(blob);
  if (!format) {
    throw new Problem(
      "unreachable",
      `The site sent something other than a PDF or an EPUB, perhaps a login page. ${SAVE_AND_DROP}`,
    );
  }
  const name = pathname.split("/").findLast(Boolean) ?? hostname;
  return new File([blob], `${decodeName(name).replace(/\.(pdf|epub)$/i, "")}.${format}`);
}

/**
 * Sends a file to the server and returns its text.
 * @param {File} file @param {AbortSignal} signal @param {(problem: Notice) => void} onWaiting
 * @returns {Promise<ReadText>}
 */
export async function readFile(file, signal, onWaiting) {
  checkSize(file.size);
  await formatOf(file);
  // Chrome's messages hold only JSON, so the background script is lent the bytes by their address.
  const address = URL.createObjectURL(file);
  try {
    const body = { name: file.name, bytes: IS_FIREFOX ? file : address };
    const { notices = [], ...document } = await requestWithRetry("read", body, signal, onWaiting);
    return { document: { ...document, title: document.title || file.name }, notices };
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** Names the file in a problem's message. @param {string} name @param {Notice} problem @returns {Notice} */
export function refusalOf(name, { code, message }) {
  return { code, message: `“${name.replaceAll("`", "'")}” was not opened. ${message}` };
}

/** Tells a PDF or an EPUB by its first bytes. @param {Blob} blob */
export async function formatOf(blob) {
  const start = await blob
    .slice(0, 1024)
    .text()
    .catch(() => {
      throw new Problem("unreadable", "The browser could not read it. Is it a folder?");
    });
  if (start.startsWith("PK\x03\x04")) return "epub";
  return start.includes("%PDF-") ? "pdf" : null;
}

/** @param {number} bytes */
export function checkSize(bytes) {
  if (bytes <= MAX_BYTES) return;
  throw new Problem(
    "too-large",
    `Skimlight reads files of up to ${MAX_MEGABYTES} MB. Split it, or save a compressed copy.`,
  );
}

/** @param {string} name */
function decodeName(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
