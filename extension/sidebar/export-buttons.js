/** @import { Snapshot, Term } from "../shared/types.js" */
/** @import { Entry } from "./study-sheet.js" */
import { meaningOf } from "../shared/meaning.js";
import { el } from "../ui/dom.js";
import { outlineOf, pagesOf, withoutRepeats } from "./outline.js";
import { toAnkiCsv, toMarkdown } from "./study-sheet.js";

const FORMATS = {
  markdown: { write: toMarkdown, extension: "md", type: "text/markdown" },
  csv: { write: toAnkiCsv, extension: "csv", type: "text/csv" },
};
const PAGES_PER_TERM = 12;

/**
 * Looks every key term up in the local index, and saves the sheet as a download.
 * @param {keyof typeof FORMATS} format @param {Snapshot} snapshot @param {string} url @param {AbortSignal} signal
 * @returns {Promise<string>} the file's name
 */
export async function exportSheet(format, snapshot, url, signal) {
  const entries = [];
  for (const term of snapshot.terms ?? []) entries.push(await entryFor(snapshot, term, signal));
  const title = snapshot.document.title || "Untitled";
  const { write, extension, type } = FORMATS[format];
  const text = write({ title, url, entries, outline: withoutRepeats(outlineOf(snapshot)) });

  const stem = title
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .slice(0, 80)
    .trim();
  const download = `${stem} study sheet.${extension}`.trim();
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  el("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return download;
}

/** @param {Snapshot} snapshot @param {Term} term @param {AbortSignal} signal @returns {Promise<Entry>} */
async function entryFor(snapshot, term, signal) {
  const { quote, explanation } = await meaningOf(snapshot, term, signal);
  return {
    term: term.alias ? `${term.text} (${term.alias})` : term.text,
    pages: pagesOf(term, PAGES_PER_TERM),
    definition: quote?.defines ? quote.text : null,
    article: explanation && { ...explanation, summary: explanation.text },
  };
}
