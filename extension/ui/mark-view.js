// Draws one of the reader's marks, with its note, for the sidebar and the notebook page.

/** @import { Edit, OwnMark } from "../shared/notebook.js" */
import { button, el, updateRows } from "./dom.js";

const TYPING_PAUSE_MS = 1000;
export const LONGEST_TEXT = 20_000;

/** @type {WeakMap<Element, (text: string) => void>} */
const updaters = new WeakMap();

/**
 * @param {HTMLElement} list @param {OwnMark[]} marks @param {(edit: Edit) => Promise<boolean>} send
 * @param {(mark: OwnMark) => void} [show] takes the reader to the passage
 */
export function showMarks(list, marks, send, show) {
  updateRows(
    list,
    marks,
    (mark) => markRow(mark, send, show),
    ({ mark }) => mark,
  );
  for (const [at, { note, lost }] of marks.entries()) {
    showSavedText(list.children[at], note);
    list.children[at].querySelector(".lost")?.toggleAttribute("hidden", !lost);
  }
}

/** @param {OwnMark} own @param {Parameters<typeof showMarks>[2]} send @param {Parameters<typeof showMarks>[3]} show */
function markRow(own, send, show) {
  const { page, mark, exact } = own;
  const note = textField("Note", "Add a note", (text, was) =>
    send({ op: "mark", page, mark, was, set: { note: text } }),
  );
  const remove = button("Remove", "inline remove", () => {
    // A note is the reader's own work, so it takes a second press.
    if (note.value && remove.textContent === "Remove") remove.textContent = "Remove it with its note?";
    else send({ op: "unmark", page, mark });
  });
  return el(
    "li",
    { "data-mark": mark },
    el("blockquote", { dir: "auto" }, exact),
    el("p", { class: "lost" }, "The page no longer has this passage."),
    note,
    el("p", { class: "mark-actions" }, show && button("Show", "inline show", () => show(own)), remove),
  );
}

/**
 * A text area that saves when typing pauses and when it is left. `was` is the text that the reader began from, by which
 * the server tells whether another browser has changed it too.
 * @param {string} label @param {string} placeholder @param {(text: string, was: string) => Promise<boolean>} save
 */
export function textField(label, placeholder, save) {
  // Without `autocomplete`, the browser would write the text into its saved session.
  const limits = { rows: "1", maxlength: String(LONGEST_TEXT), spellcheck: "false", autocomplete: "off" };
  const field = el("textarea", { class: "field", dir: "auto", "aria-label": label, placeholder, ...limits });
  let [saved, timer, underWay] = ["", 0, 0];
  const flush = async () => {
    clearTimeout(timer);
    const was = saved;
    if (field.value === was) return;
    saved = field.value;
    underWay++;
    if (!(await save(saved, was))) saved = was;
    underWay--;
  };
  field.addEventListener("input", () => {
    clearTimeout(timer);
    // An emptied explanation gives way to the page's, which must not come back while the reader thinks.
    if (field.value) timer = setTimeout(flush, TYPING_PAUSE_MS);
  });
  field.addEventListener("focus", () => {
    const editing = new AbortController();
    const { signal } = editing;
    for (const leaving of ["pagehide", "visibilitychange"]) addEventListener(leaving, flush, { signal });
    field.addEventListener("blur", flush, { signal });
    field.addEventListener("blur", () => editing.abort(), { signal });
  });
  updaters.set(field, (text) => {
    if (field.value !== saved || underWay > 0) return;
    if (text !== saved) field.value = text;
    saved = field.value;
    // Firefox has no `field-sizing`.
    field.rows = Math.min(8, Math.max(Math.ceil(text.length / 60), text.split("\n").length));
  });
  return field;
}

/** Puts the notebook's text in a row's field, unless the reader has typed over it. @param {Element} row @param {string} text */
export function showSavedText(row, text) {
  updaters.get(row.querySelector("textarea") ?? row)?.(text);
}
