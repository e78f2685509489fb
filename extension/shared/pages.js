// Finds and cites a file's pages. `number` counts from 1, as a viewer does; the user sees the label, such as "xii".

/** @import { PageStart, Position, TextDocument } from "./types.js" */
import { counted, inReadingOrder } from "./text.js";

/** @param {TextDocument} document @param {Position} position */
export function pageAt({ pages }, position) {
  return pages?.findLast((page) => inReadingOrder(page, position) <= 0) ?? null;
}

/** Returns a page's label, or else its number, or else "". @param {PageStart | null} page */
export function labelOf(page) {
  return page?.label || String(page?.number || "");
}

/** @param {TextDocument} document @param {Position} position */
export function labelAt(document, position) {
  return labelOf(pageAt(document, position));
}

/**
 * Formats a citation such as "p. xii" or "pp. 1, 4, 5…". It is empty if the document has no pages.
 * @param {TextDocument} document @param {Position[]} positions @param {number} [most]
 */
export function citePages(document, positions, most = 1) {
  const labels = new Set();
  for (const position of positions) {
    const label = labelAt(document, position);
    if (label && labels.add(label).size > most) break;
  }
  if (labels.size === 0) return "";
  return `${labels.size > 1 ? "pp." : "p."} ${[...labels].slice(0, most).join(", ")}${labels.size > most ? "…" : ""}`;
}

/**
 * Formats a document's length as "13 pages", or a chapter's as "pp. 81–120". It is empty with no pages.
 * @param {TextDocument} document
 */
export function extentOf({ pages = [], book }) {
  const labels = pages.map(labelOf).filter(Boolean);
  if (labels.length === 0) return "";
  if (book === undefined) return counted(pages[pages.length - 1].number, "page");
  return labels.length > 1 ? `pp. ${labels[0]}–${labels.at(-1)}` : `p. ${labels[0]}`;
}
