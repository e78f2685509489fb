// Renders a document as DOM elements, and returns the same kind of Page as the page reader does.

/** @import { Page } from "../content/page-reader.js" */
/** @import { Piece } from "../content/text-map.js" */
/** @import { PageStart, TextDocument } from "../shared/types.js" */
import { labelOf } from "../shared/pages.js";
import { sleep } from "../shared/signals.js";
import { el } from "../ui/dom.js";

/** @typedef {{page: Page, marks: Map<PageStart, HTMLElement>}} SetText */

/** About what a browser lays out in a frame. A book's first screen shows at once, and the rest never blocks it. */
const CHARACTERS_PER_STEP = 20_000;
const HEADINGS = /** @type {const} */ (["h2", "h3", "h4", "h5", "h6"]);

/**
 * @param {HTMLElement} root is added to @param {TextDocument} document @param {AbortSignal} signal
 * @returns {Promise<SetText>}
 */
export async function typeset(root, document, signal) {
  const { sections, pages = [] } = document;
  const marks = new Map(pages.filter(labelOf).map((page) => [page, pageMark(page)]));
  const startsIn = Map.groupBy(marks, ([{ section, paragraph }]) => `${section} ${paragraph}`);
  /** @type {Page["source"]} */
  const source = { root, headings: [], paragraphs: [], shadowRoots: [], links: null };
  const add = stepwise(root, signal);

  for (const [index, { heading, level = 2, paragraphs }] of sections.entries()) {
    const first = startsIn.get(`${index} 0`) ?? [];
    const element = heading ? el(HEADINGS[Math.min(Math.max(level, 2), 6) - 2], { dir: "auto" }, heading) : null;
    if (element && first[0]?.[0].start === 0) element.prepend(first.splice(0, 1)[0][1]);
    if (element) await add(element);
    const isLeftOut = element && paragraphs.length === 0 && (sections[index + 1]?.level ?? 0) <= level;
    if (isLeftOut) await add(el("p", { class: "note", lang: "en" }, "Left out of this view."));

    const maps = [];
    for (const [place, text] of paragraphs.entries()) {
      const { paragraph, pieces } = paragraphOf(text, startsIn.get(`${index} ${place}`) ?? []);
      maps.push(pieces);
      await add(paragraph);
    }
    source.headings.push(element);
    source.paragraphs.push(maps);
  }
  const page = /** @type {Page} */ ({ ...document, source });
  return { page, marks: new Map([...marks].filter(([, mark]) => mark.isConnected)) };
}

/**
 * Builds a paragraph with its page marks and its text map.
 * @param {string} text @param {[PageStart, HTMLElement][]} starts of the pages that begin in it
 */
function paragraphOf(text, starts) {
  const paragraph = el("p", { dir: "auto" });
  /** @type {Piece[]} */
  const pieces = [];
  /** @param {number} end */
  const writeUpTo = (end) => {
    const start = pieces.at(-1)?.end ?? 0;
    const data = text.slice(start, end);
    if (data) pieces.push({ node: paragraph.appendChild(new Text(data)), data, offset: 0, start, end });
  };
  for (const [{ start }, mark] of starts) {
    writeUpTo(start);
    paragraph.append(mark);
  }
  writeUpTo(text.length);
  return { paragraph, pieces };
}

/** @param {PageStart} page */
function pageMark(page) {
  const label = labelOf(page);
  return el("span", {
    class: "page-mark",
    "data-label": label,
    lang: "en",
    role: "doc-pagebreak",
    "aria-label": `Page ${label}`,
  });
}

/**
 * Returns a function that appends elements in batches, each in a `div` that need not be laid out again.
 * @param {HTMLElement} root @param {AbortSignal} signal
 */
function stepwise(root, signal) {
  let box = root.appendChild(el("div"));
  let characters = 0;
  return async (/** @type {HTMLElement} */ element) => {
    if (characters > CHARACTERS_PER_STEP) {
      await layOut(box, signal);
      box = root.appendChild(el("div"));
      characters = 0;
    }
    box.append(element);
    characters += element.textContent.length;
  };
}

/**
 * Forces layout of a batch, then yields. It does neither in a hidden tab, where timers are slow.
 * @param {HTMLElement} box @param {AbortSignal} signal
 */
async function layOut(box, signal) {
  if (document.hidden) return;
  box.getBoundingClientRect();
  await sleep(0, signal);
}
