// The notebook page's downloads and restoring, and its question before what cannot be undone.

import { request } from "../shared/client.js";
import { noticeOf, Problem } from "../shared/problem.js";
import { byId, el, fill } from "../ui/dom.js";
import { inlineNotice } from "../ui/notices.js";
import { saveDownload } from "../ui/saving.js";

/** A message between an extension's parts may have 64 MB, and a file travels as base64. */
const LARGEST_BACKUP = 45 * 2 ** 20;
const TOO_LARGE = "A file of over 45 MB must be restored in a terminal, with `skimlight notebook restore`.";

/** @param {"notebook/sheet" | "notebook/export"} route @param {object} body */
export function download(route, body) {
  return report("Nothing was saved.", async (signal) => saveDownload(await request(route, body, signal)));
}

/** @param {File} file */
export function restore(file) {
  return report("Nothing was restored.", async (signal) => {
    if (file.size > LARGEST_BACKUP) throw new Problem("refused", TOO_LARGE);
    return (await request("notebook/restore", { data: await base64Of(file) }, signal)).summary;
  });
}

/** @param {string} failure @param {(signal: AbortSignal) => Promise<string>} work resolves to what was done */
async function report(failure, work) {
  const line = el("p", {}, "Working…");
  fill(byId("report"), line);
  try {
    fill(line, await work(new AbortController().signal));
  } catch (error) {
    fill(line, `${failure} `, ...inlineNotice(noticeOf(error)));
  }
}

/** @param {File} file @returns {Promise<string>} */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {string} question @returns {Promise<boolean>} */
export function confirmFinal(question, action = "Delete") {
  const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
  byId("confirm-text").textContent = `${question} This cannot be undone.`;
  byId("confirm-yes").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
