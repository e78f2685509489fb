// Gets a file's bytes ready for the server, which never fetches anything itself.

import { Problem } from "../shared/problem.js";

const MAX_MEGABYTES = 40;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
const SAVE_AND_DROP = "Save it, then drop the file here.";

/**
 * Fetches the PDF that a tab shows, with the reader's cookies, and from the browser's cache if it is there.
 * @param {string} url @param {AbortSignal} signal
 */
export async function downloadPdf(url, signal) {
  const { protocol, hostname, pathname } = new URL(url);
  const response = await fetch(url, { credentials: "include", cache: "force-cache", signal }).catch(async () => {
    if (protocol === "file:")
      throw new Problem("unreachable", "The browser will not hand over a local file. Drop it here.");
    const allowed = await chrome.permissions.contains({ origins: [`${protocol}//${hostname}/*`] });
    throw new Problem(allowed ? "unreachable" : "site-not-allowed", `The PDF could not be fetched. ${SAVE_AND_DROP}`);
  });
  if (!response.ok)
    throw new Problem("unreachable", `The site answered with status ${response.status}. ${SAVE_AND_DROP}`);
  checkSize(Number(response.headers.get("Content-Length")));
  const blob = await response.blob();
  if (!(await blob.slice(0, 1024).text()).includes("%PDF-")) {
    throw new Problem(
      "unreachable",
      `The site sent something other than a PDF, perhaps a login page. ${SAVE_AND_DROP}`,
    );
  }
  const name = pathname.split("/").findLast(Boolean) ?? hostname;
  return new File([blob], `${decodeName(name).replace(/\.pdf$/i, "")}.pdf`);
}

/** @param {File} file @returns {Promise<string>} */
export function toBase64(file) {
  checkSize(file.size);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Problem("unreadable", `“${file.name}” could not be opened. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

/** @param {number} bytes */
function checkSize(bytes) {
  if (bytes <= MAX_BYTES) return;
  throw new Problem(
    "too-large",
    `The sidebar takes files of up to ${MAX_MEGABYTES} MB. For this one, type \`skimlight sections\` and its path in a terminal.`,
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
