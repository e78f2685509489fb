// Draws the parts of a lookup: an explanation that is stated, and the meanings that are only offered.

/** @import { Explanation, Offer } from "../shared/types.js" */
import { button, el, link } from "./dom.js";

/**
 * An article's summary or a dictionary's sense, with its credit.
 * @param {Explanation} explanation @param {string} lang @param {(() => void) | null} refuse
 * @param {string} [heading] that of the card, which is not repeated: the credit then takes the title's place
 */
export function explanationView({ kind, title, text, url, source, licence, licenceUrl }, lang, refuse, heading = "") {
  const terms = licence ? [" · ", link(licence, licenceUrl)] : [];
  const isRepeat = title.toLowerCase() === heading.toLowerCase();
  const first = isRepeat
    ? el("p", { class: "label origin" }, link(source, url), el("span", { class: "credit" }, ...terms))
    : el("p", { class: "source", lang }, link(title, url));
  return el(
    "div",
    { class: kind },
    headline(first, "Not this meaning", refuse),
    el("p", { class: "summary", dir: "auto", lang }, text),
    !isRepeat && el("p", { class: "credit muted" }, source, ...terms),
  );
}

/**
 * The first line of something that a card states, with "Not this" at its end.
 * @param {HTMLElement} heading @param {string} label the button's full name @param {(() => void) | null} refuse
 */
export function headline(heading, label, refuse) {
  const notThis = refuse && button("Not this", "inline not-this", refuse);
  notThis?.setAttribute("aria-label", label);
  return el("div", { class: "headline" }, heading, notThis);
}

/** Says what the reader chose, and offers to take it back. @param {string} text @param {() => void} undo */
export function choiceNote(text, undo) {
  return el("p", { class: "picked muted" }, text, button("Undo", "inline unpick", undo));
}

/**
 * A short list of meanings under a heading that claims none of them. A click on one picks it.
 * @param {Offer} offer @param {string} lang @param {(meaning: Explanation) => void} pick
 */
export function offerView({ name, heading, meanings, inView }, lang, pick) {
  const [{ source }] = meanings;
  const rows = meanings.map((meaning, place) => {
    const label = el("span", { dir: "auto", lang }, el("strong", {}, meaning.title), " ", meaning.text);
    const row = button(label, "sense", () => pick(meaning));
    row.title = meaning.text;
    row.hidden = place >= inView;
    return row;
  });
  const folded = rows.filter((row) => row.hidden);
  const more = button(`${folded.length} more`, "inline more", () => {
    for (const row of folded) row.hidden = false;
    folded[0].focus();
    more.remove();
  });
  const label = el("p", { class: "label" }, heading, el("span", { class: "credit" }, ` · ${source}`));
  return el(
    "div",
    { class: `senses ${name}`, role: "group", "aria-label": heading },
    el("div", { class: "headline" }, label, folded.length > 0 && more),
    ...rows,
  );
}
