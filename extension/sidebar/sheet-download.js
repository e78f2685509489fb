// Saves the study sheet as a Markdown or CSV download.

/** @import { Snapshot, Term } from "../shared/types.js" */
/** @import { Sheet } from "./study-sheet.js" */
import { counted } from "../shared/text.js";
import { el, fill } from "../ui/dom.js";
import { failureText, toast } from "./controls.js";
import { cardsOf, toAnkiCsv } from "./sheet-cards.js";
import { toMarkdown } from "./sheet-markdown.js";
import { gatherSheet, hasSummary } from "./study-sheet.js";

/** @type {HTMLElement[]} a line on each export, kept until none is under way */
let reports = [];
let underWay = 0;

/**
 * Gathers a sheet and saves it. Exports may overlap, and then one toast reports on them all.
 * @param {"markdown" | "csv"} format @param {Snapshot} snapshot @param {Term[]} terms @param {string} url
 */
export async function saveSheet(format, snapshot, terms, url) {
  if (underWay++ === 0) reports = [];
  const report = el("p", {}, "Gathering definitions…");
  reports.push(report);
  toast(el("div", {}, ...reports));
  try {
    fill(report, downloadSheet(format, await gatherSheet(snapshot, terms, url, new AbortController().signal)));
  } catch (error) {
    fill(report, failureText("The study sheet was not saved.", error));
  }
  underWay--;
  toast(el("div", {}, ...reports));
}

/**
 * Saves a sheet as a download, unless it is empty.
 * @param {"markdown" | "csv"} format @param {Sheet} sheet @returns {string} what to tell the user
 */
function downloadSheet(format, sheet) {
  const { title, entries, leftOut, outline } = sheet;
  const sections = outline.filter(hasSummary).length;
  const omissions = leftOut.length > 0 ? ` Left out, as nothing was found to explain them: ${leftOut.join(", ")}.` : "";
  if (entries.length + sections === 0) {
    return `Nothing was saved: there are no key sentences here, and no ticked terms to explain.${omissions}`;
  }
  const name = `${stemOf(title)} study sheet.${format === "csv" ? "csv" : "md"}`.trim();
  const contents = `${counted(entries.length, "term")} and ${counted(sections, "section")}`;
  if (format === "markdown") {
    save(name, toMarkdown(sheet), "text/markdown");
    return `Saved “${name}”: ${contents}.${omissions}`;
  }
  const cards = cardsOf(sheet);
  save(name, toAnkiCsv(cards), "text/csv");
  return `Saved “${name}”: ${counted(cards.length, "card")} on ${contents}.${omissions}`;
}

/** Makes a file name from a title, cutting a long one at a word boundary. @param {string} title */
function stemOf(title) {
  const words = title.replace(/['’]/g, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  return (`${words.trim()} `.match(/^.{1,80}(?= )|^.{80}/u)?.[0] ?? "").trim();
}

/** @param {string} download the file's name @param {string} text @param {string} type */
function save(download, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  el("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
