// Saves the study sheet as Markdown, a CSV or an Anki deck.

/** @import { Material, Sheet } from "./study-sheet.js" */
import { request } from "../shared/client.js";
import { counted } from "../shared/text.js";
import { el, fill, webAddress } from "../ui/dom.js";
import { save, saveDownload } from "../ui/saving.js";
import { failureText, toast } from "./controls.js";
import { keepEdits } from "./keeping.js";
import { cardsOf, toAnkiCsv } from "./sheet-cards.js";
import { shortened } from "./sheet-length.js";
import { toMarkdown } from "./sheet-markdown.js";
import { gatherSheet } from "./study-sheet.js";

/** @type {HTMLElement[]} a line on each export, kept until none is under way */
let reports = [];
let underWay = 0;

/**
 * Gathers a sheet and saves it. Exports may overlap, and then one toast reports on them all.
 * @param {"markdown" | "csv" | "deck"} format @param {Material} material
 */
export async function saveSheet(format, material) {
  if (underWay++ === 0) reports = [];
  const report = el("p", {}, "Gathering definitions…");
  reports.push(report);
  toast(el("div", {}, ...reports));
  try {
    const { signal } = new AbortController();
    if (format === "deck") fill(report, await downloadDeck(material, signal));
    else fill(report, downloadSheet(format, await gatherSheet(material, signal)));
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
  const { title, leftOut } = sheet;
  const omissions = leftOut.length > 0 ? ` Left out, as nothing was found to explain them: ${leftOut.join(", ")}.` : "";
  const name = `${stemOf(title)} study sheet.${format === "csv" ? "csv" : "md"}`.trim();
  if (format === "csv") {
    const cards = cardsOf(sheet);
    if (cards.length === 0) return `Nothing was saved: there are no ticked terms to explain.${omissions}`;
    save(name, toAnkiCsv(cards), "text/csv;charset=utf-8");
    return `Saved “${name}”: ${counted(cards.length, "card")} on ${counted(sheet.entries.length, "term")}.${omissions}`;
  }
  const short = shortened(sheet, (draft) => toMarkdown(draft).length <= sheet.textLength / 2);
  const sections = short.outline.filter(({ sentences }) => sentences.length > 0).length;
  if (short.entries.length + short.marks.length + short.brief.length + sections === 0)
    return `Nothing was saved: this text gives too little for a sheet. Tick the terms that you want.${omissions}`;
  save(name, toMarkdown(short), "text/markdown;charset=utf-8");
  const cut = sheet.entries.length - short.entries.length;
  const why =
    cut > 0 ? ` ${counted(cut, "more term")} would make it over half as long as the text. Anki gets them all.` : "";
  return `Saved “${name}”: ${counted(short.entries.length, "term")} and ${counted(sections, "section")}.${why}${omissions}`;
}

/** The server makes the deck. It stores nothing of a text that is not kept. @param {Material} material @param {AbortSignal} signal */
async function downloadDeck({ snapshot, terms: ticked, address, kept }, signal) {
  const unkept = async () => {
    const place = { page: kept.name || "private", topic: "", url: webAddress(address) ?? "" };
    const [{ page, url, title, language, terms, sentences }] = await keepEdits(snapshot, { ticked, picks: {} }, place);
    return { page, url, title, language, terms, sentences };
  };
  const wanted = kept.page ? { page: kept.name } : { unkept: await unkept() };
  return saveDownload(await request("notebook/sheet", { format: "apkg", ...wanted }, signal));
}

/** Makes a file name from a title, cutting a long one at a word boundary. @param {string} title */
function stemOf(title) {
  const words = title.replace(/['’]/g, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  return (`${words.trim()} `.match(/^.{1,80}(?= )|^.{80}/u)?.[0] ?? "").trim();
}
