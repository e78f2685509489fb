// Loads other people's code when a file needs it. Installing Skimlight puts it in /vendor (see scripts/vendor.py).

import { Problem } from "../shared/problem.js";

/** @param {string} path */
export function libraryAddress(path) {
  return chrome.runtime.getURL(`vendor/${path}`);
}

export async function loadPdfJs() {
  /** @type {typeof import("pdfjs-dist")} */
  const core = await load("pdfjs/pdf.min.mjs");
  core.GlobalWorkerOptions.workerSrc = libraryAddress("pdfjs/pdf.worker.min.mjs");
  // The viewer expects the core to have loaded before it.
  /** @type {typeof import("pdfjs-dist/web/pdf_viewer.mjs")} */
  const web = await load("pdfjs/pdf_viewer.mjs");
  return { core, web };
}

/** @returns {Promise<typeof import("fflate")>} */
export function loadUnzip() {
  return load("fflate/browser.js");
}

/** @param {string} path */
function load(path) {
  return import(libraryAddress(path)).catch(() => {
    throw new Problem(
      "broken-install",
      "The extension’s libraries are missing. Reload it from the folder printed by `skimlight extension`",
    );
  });
}
