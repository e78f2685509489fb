/** @import { Explanation } from "../shared/types.js" */
import { button, el, link } from "./dom.js";

/** An article's summary or a dictionary's sense, with its credit. @param {Explanation} explanation @param {string} lang */
export function explanationView({ kind, title, text, url, source, licence, licenceUrl }, lang) {
  return el(
    "div",
    { class: kind },
    el("p", { class: "source", lang }, link(title, url)),
    el("p", { class: "summary", dir: "auto", lang }, text),
    el("p", { class: "credit muted" }, source, licence && " · ", licence && link(licence, licenceUrl)),
  );
}

/**
 * Meanings that the reader may pick, folded away so that none is taken for the answer.
 * @param {string} heading @param {Explanation[]} choices @param {boolean} isOpen @param {(choice: Explanation) => void} pick
 */
export function choicesView(heading, choices, isOpen, pick) {
  const rows = choices.map((choice) => {
    const label = el("span", { dir: "auto" }, el("strong", {}, choice.title), " ", choice.text);
    const row = button(label, "chip", () => pick(choice));
    row.title = choice.text;
    return row;
  });
  const view = el(
    "details",
    { class: "senses fold" },
    el("summary", {}, `${heading} (${rows.length})`),
    el("div", {}, ...rows),
  );
  view.open = isOpen;
  return view;
}
