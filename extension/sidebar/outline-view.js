// Renders the sidebar's outline.

/** @import { Phrase, Place, Span } from "../shared/types.js" */
/** @import { Row } from "./outline.js" */
import { button, byId, el, updateRows } from "../ui/dom.js";
import { readingTime } from "./outline.js";

/**
 * @typedef {object} OutlineActions
 * @property {(section: number, paragraph?: number) => void} showSection
 * @property {(span: Span) => HTMLElement | null} showSpan returns a quotation if the place cannot be shown in a page
 */

const MAX_INDENT = 3;

/** @param {Row[]} rows @param {OutlineActions} actions */
export function showOutline(rows, actions) {
  updateRows(byId("outline"), rows, (row) => rowView(row, actions));
}

/** Marks the section or part being read, and keeps it in view. @param {Place | null} place */
export function markCurrent(place) {
  const rows = /** @type {HTMLElement[]} */ ([...byId("outline").children]);
  const current = rows.findLast(
    ({ dataset }) =>
      place && (Number(dataset.section) - place.section || Number(dataset.paragraph) - place.paragraph) <= 0,
  );
  if (current?.hasAttribute("aria-current")) return;
  for (const row of rows) row.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "location");
  // The list must not move under a pointer that is about to click.
  if (!byId("main").matches(":hover")) current?.scrollIntoView({ block: "nearest" });
}

/** @param {Row} row @param {OutlineActions} actions */
function rowView({ section, paragraph, heading, depth, words, page, phrases, sentence }, actions) {
  const view = el("li", {
    "data-section": String(section),
    "data-paragraph": String(paragraph),
    class: depth === 0 ? "top" : "",
  });
  view.style.setProperty("--depth", String(Math.min(depth, MAX_INDENT)));

  const title = button(el("span", { dir: "auto" }, heading), "plain row", () =>
    actions.showSection(section, paragraph),
  );
  const size = words > 0 ? readingTime(words) : "table";
  title.append(el("span", { class: "aside", lang: "en" }, `${page ? `${page} · ` : ""}${size}`));
  view.append(el(depth === 0 ? "h2" : "h3", {}, title));

  if (sentence) {
    const text = button(el("span", { dir: "auto" }, sentence.text), "plain sentence", () => {
      text.setAttribute("aria-expanded", String(text.getAttribute("aria-expanded") !== "true"));
      actions.showSpan(sentence.span);
    });
    view.append(text);
  }

  /** Each click goes on to the phrase's next occurrence. @param {Phrase} phrase */
  const chip = ({ text, spans }) => {
    let clicks = 0;
    return button(text, "chip", () => {
      if (spans.length === 0) return actions.showSection(section, paragraph);
      const quote = actions.showSpan(spans[clicks++ % spans.length]);
      view.querySelector(".quote")?.remove();
      if (quote) view.append(quote);
    });
  };
  if (!phrases) view.append(el("div", { class: "pending" }));
  else if (phrases.length > 0) view.append(el("div", { class: "chips" }, ...phrases.map(chip)));
  return view;
}
