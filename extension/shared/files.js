// Fetches a file and has the server extract its text. The server never fetches anything, so it is sent the bytes.

/** @import { Notice, Opened } from "./types.js" */
import { requestWithRetry } from "./client.js";
import { Problem, withLocalCommands } from "./problem.js";

const MAX_MEGABYTES = 40;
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
  await checkSize(Number(response.headers.get("Content-Length")));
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
 * Sends a file to the server and returns its document.
 * @param {File} file @param {string} url where it came from, if from anywhere @param {AbortSignal} signal
 * @param {(problem: Notice) => void} onWaiting
 * @returns {Promise<Opened>}
 */
export async function readFile(file, url, signal, onWaiting) {
  await checkSize(file.size);
  const document = await requestWithRetry("read", { name: file.name, data: await toBase64(file) }, signal, onWaiting);
  // With any other type, a browser could run the file as a page of the extension's.
  const original = url.startsWith("http") ? url : file.slice(0, file.size, "application/pdf");
  const pdf = (await formatOf(file)) === "pdf" ? original : "";
  return { document: { ...document, title: document.title || file.name }, url, pdf };
}

/** @param {Blob} blob */
async function formatOf(blob) {
  const start = await blob.slice(0, 1024).text();
  if (start.startsWith("PK")) return "epub";
  return start.includes("%PDF-") ? "pdf" : null;
}

/** @param {File} file @returns {Promise<string>} */
function toBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Problem("unreadable", `“${file.name}” could not be opened. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

/** @param {number} bytes */
async function checkSize(bytes) {
  if (bytes <= MAX_BYTES) return;
  const { code, message } = await withLocalCommands({
    code: "too-large",
    message: `The extension takes files of up to ${MAX_MEGABYTES} MB. For this one, type \`skimlight sections\` and its path in a terminal.`,
  });
  throw new Problem(code, message);
}

/** @param {string} name */
function decodeName(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
