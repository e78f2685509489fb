// Renders the sidebar's list of key terms.

/** @import { Choice, Snapshot, Span, Term } from "../shared/types.js" */
import { occurrencesOf, subjectOf, usageOf } from "../shared/meaning.js";
import { citePages } from "../shared/pages.js";
import { replaceableSignal } from "../shared/signals.js";
import { button, byId, el, fill, iconButton, updateRows } from "../ui/dom.js";
import { termDetails, whyView } from "../ui/term-details.js";

/**
 * @typedef {object} TermActions
 * @property {() => Snapshot | null} snapshot the current one, which may be newer than a row
 * @property {(span: Span) => HTMLElement | null} showSpan returns a quotation if the place cannot be shown in a page
 * @property {(term: Term) => void} hide
 * @property {(key: string, choice: Partial<Choice>) => void} choose
 * @property {import("./term-picker.js").TermPicker} picker
 * @property {boolean} isPrivate
 */

const PAGES_IN_ROW = 3;

/** One term is open at a time. */
const nextOpening = replaceableSignal();
/** Brings the open term's details up to date. */
let refreshDetails = () => {};

/** @param {Term[] | null} terms @param {TermActions} actions */
export function showTerms(terms, actions) {
  const note = terms ? "No key terms to show." : "Finding the key terms…";
  byId("terms-note").textContent = terms?.length ? "" : note;
  updateRows(byId("terms"), terms ?? [], (term) => termRow(term, actions));
  refreshDetails();
}

/** @param {Term} term @param {TermActions} actions */
function termRow(term, actions) {
  const label = el(
    "span",
    { dir: "auto" },
    term.text,
    term.alias && el("span", { class: "muted" }, ` (${term.alias})`),
  );
  const name = button(label, "plain row term-name", () => {
    const wasOpen = name.getAttribute("aria-expanded") === "true";
    const signal = nextOpening();
    if (wasOpen) return;
    const details = detailsOf(term, actions, signal);
    const body = el("div", { class: "term-body", lang: "en" }, ...stepper(term, actions), details);
    row.append(body);
    name.setAttribute("aria-expanded", "true");
    signal.addEventListener("abort", () => {
      body.remove();
      name.setAttribute("aria-expanded", "false");
    });
    row.scrollIntoView({ block: "nearest" });
  });
  const uses = occurrencesOf(term);
  name.append(
    el(
      "span",
      { class: "aside", lang: "en" },
      pagesOf(uses, PAGES_IN_ROW, actions) || (uses.length > 0 && `${uses.length}×`),
    ),
  );
  name.setAttribute("aria-expanded", "false");
  const row = el("li", {}, actions.picker.tickBox(term), name);
  return row;
}

/** @param {Span[]} uses @param {number} most @param {TermActions} actions */
function pagesOf(uses, most, actions) {
  const snapshot = actions.snapshot();
  return snapshot ? citePages(snapshot.document, uses, most) : "";
}

/**
 * Builds a term's details, which are redrawn when something is settled elsewhere, such as on the card.
 * @param {Term} term @param {TermActions} actions @param {AbortSignal} signal
 */
function detailsOf(term, actions, signal) {
  const view = el("div");
  const nextDrawing = replaceableSignal(signal);
  /** @type {Choice | null} */
  let drawn = null;
  /** @param {Partial<Choice>} change */
  const choose = (change) => {
    drawn &&= { ...drawn, ...change };
    actions.choose(term.key, change);
  };
  refreshDetails = () => {
    const snapshot = actions.snapshot();
    const current = snapshot?.terms?.find(({ key }) => key === term.key);
    if (!snapshot || !current || signal.aborted) return;
    const subject = subjectOf(snapshot, usageOf(snapshot.document, current));
    if (JSON.stringify(subject.choice) === JSON.stringify(drawn)) return;
    drawn = subject.choice;
    const drawing = nextDrawing();
    fill(view, termDetails(subject, actions.isPrivate, choose, drawing), whyView(subject, drawing));
  };
  refreshDetails();
  return view;
}

/** Goes to a term's first occurrence, and offers the others. @param {Term} term @param {TermActions} actions */
function stepper(term, actions) {
  const places = occurrencesOf(term);
  const isAdded = actions.picker.isAdded(term);
  const know = isAdded
    ? button("Remove", "quiet know", () => actions.picker.remove(term))
    : button("I know this", "quiet know", () => actions.hide(term));
  const nowhere = isAdded ? "Not in this text" : "Only in a title or heading";
  if (places.length === 0) return [el("div", { class: "stepper muted" }, nowhere, know)];

  const counter = el("span", { class: "place muted", role: "status" });
  const quote = el("div");
  let at = 0;
  /** @param {number} by */
  const step = (by) => {
    at = (at + by + places.length) % places.length;
    const page = pagesOf([places[at]], 1, actions);
    counter.textContent = `${at + 1} of ${places.length}${page ? ` · ${page}` : ""}`;
    fill(quote, actions.showSpan(places[at]));
    quote.hidden = !quote.firstChild;
  };
  step(0);
  const previous = iconButton("previous", "Previous occurrence", () => step(-1));
  const next = iconButton("next", "Next occurrence", () => step(1));
  return [el("div", { class: "stepper" }, previous, next, counter, know), quote];
}
