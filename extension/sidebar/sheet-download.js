// Saves the study sheet as Markdown, a CSV or an Anki deck.

/** @import { Material, Sheet } from "./study-sheet.js" */
import { request } from "../shared/client.js";
import { counted } from "../shared/text.js";
import { el, fill, webAddress } from "../ui/dom.js";
import { save, saveDownload } from "../ui/saving.js";
import { failureText, toast } from "./controls.js";
import { keepEdits } from "./keeping.js";
import { cardsOf, toAnkiCsv } from "./sheet-cards.js";
import { blanksOf, gatherSheet } from "./study-sheet.js";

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
    else if (format === "csv") fill(report, downloadCards(await gatherSheet(material, signal)));
    else fill(report, await downloadMarkdown(await gatherSheet(material, signal), signal));
  } catch (error) {
    fill(report, failureText("The study sheet was not saved.", error));
  }
  underWay--;
  toast(el("div", {}, ...reports));
}

/** Saves a sheet's cards, unless it has none. @param {Sheet} sheet @returns {string} what to tell the user */
function downloadCards(sheet) {
  const { title, leftOut } = sheet;
  const omissions = leftOut.length > 0 ? ` Left out, as nothing was found to explain them: ${leftOut.join(", ")}.` : "";
  const name = `${stemOf(title)} study sheet.csv`.trim();
  const cards = cardsOf(sheet);
  if (cards.length === 0) return `Nothing was saved: there are no ticked terms to explain.${omissions}`;
  save(name, toAnkiCsv(cards), "text/csv;charset=utf-8");
  return `Saved “${name}”: ${counted(cards.length, "card")} on ${counted(sheet.entries.length, "term")}.${omissions}`;
}

/** The server writes the Markdown, as it does the notebook's. @param {Sheet} sheet @param {AbortSignal} signal */
async function downloadMarkdown(sheet, signal) {
  const { title, url, brief, outline, entries, leftOut, marks, facts, textLength } = sheet;
  const handout = {
    title,
    sources: url ? [{ title, url }] : [],
    brief,
    outline: outline.map(({ heading, depth, page, sentence, sentences }) => {
      return { heading, depth, page, main: sentence?.text, sentences: sentences.map(({ text }) => text) };
    }),
    terms: entries.map(({ isOwn, ...entry }) => ({ ...entry, own: isOwn })),
    unexplained: leftOut,
    marks,
    blanks: blanksOf(sheet).map((blank) => ({ ...blank, fact: facts.includes(blank) })),
    text_length: textLength,
  };
  // Private, so that the background script stores nothing either.
  return saveDownload(await request("markdown", { ...handout, private: true }, signal));
}

/** The server makes the deck. It stores nothing of a text that is not kept. @param {Material} material @param {AbortSignal} signal */
async function downloadDeck({ snapshot, terms: ticked, address, kept }, signal) {
  const unkept = async () => {
    const place = { page: kept.name || "private", topic: "", url: webAddress(address) ?? "" };
    return (await keepEdits(snapshot, { ticked, picks: {} }, place))[0];
  };
  const wanted = kept.page ? { page: kept.name } : { unkept: await unkept() };
  return saveDownload(await request("notebook/sheet", { format: "apkg", ...wanted }, signal));
}

/** Makes a file name from a title, cutting a long one at a word boundary. @param {string} title */
function stemOf(title) {
  const words = title.replace(/['’]/g, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  return (`${words.trim()} `.match(/^.{1,80}(?= )|^.{80}/u)?.[0] ?? "").trim();
}
