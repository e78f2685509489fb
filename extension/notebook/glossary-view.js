// Lists a topic's glossary, in which each term and its explanation can be edited in place.

/** @import { Edit, GlossaryEntry, Topic } from "../shared/notebook.js" */
import { counted } from "../shared/text.js";
import { button, byId, el, fill, inputById, link, updateRows } from "../ui/dom.js";
import { showSavedText, textField } from "../ui/mark-view.js";

/** A longer glossary is reached through its filter, so that the page stays quick. */
const MOST_ROWS = 300;
const SOURCES_SHOWN = 4;

/** @type {WeakMap<Element, (entry: GlossaryEntry) => void>} */
const updaters = new WeakMap();

/** @param {Topic} topic @param {(edit: Edit) => Promise<boolean>} send */
export function showGlossary({ name: topic, glossary }, send) {
  const wanted = inputById("filter").value.trim().toLowerCase();
  const matching = glossary.filter(({ text, alias }) => `${text} ${alias ?? ""}`.toLowerCase().includes(wanted));
  const entries = matching.slice(0, MOST_ROWS);
  const rest = matching.length > MOST_ROWS ? ` The first ${MOST_ROWS} are shown: type to find the others.` : "";
  byId("glossary-note").textContent =
    `${counted(matching.length, "term")}. Click a term or an explanation to edit it.${rest}`;
  const list = byId("glossary");
  /** @param {GlossaryEntry} entry */
  const build = (entry) => entryRow(entry, (fields) => send({ op: "gloss", topic, key: entry.key, ...fields }));
  updateRows(list, entries, build, ({ key }) => `${topic} ${key}`);
  for (const [at, entry] of entries.entries()) updaters.get(list.children[at])?.(entry);
}

/** @param {GlossaryEntry} entry @param {(fields: object) => Promise<boolean>} send */
function entryRow(entry, send) {
  const attributes = { type: "text", dir: "auto", maxlength: "200", "aria-label": "Term", autocomplete: "off" };
  const term = el("input", { class: "field editable term", ...attributes });
  term.addEventListener("change", () => send({ set: { text: term.value.trim() || null } }));
  const explanation = textField(`Explanation of ${entry.text}`, "Write an explanation", (text, was) => {
    const isPagesOwn = entry.origin !== "reader" && was === entry.explanation;
    return send({ was: isPagesOwn ? "" : was, set: { explanation: text || null } });
  });
  explanation.classList.add("editable");
  const about = el("span");
  const hide = button("", "inline leave-out", () => send({ set: { hidden: !entry.hidden } }));
  const reset = button("Use the pages’ explanation", "inline", () =>
    send({ was: entry.explanation, set: { explanation: null } }),
  );
  const row = el(
    "li",
    { lang: entry.language },
    term,
    explanation,
    el("div", { class: "tools", lang: "en" }, about, reset, hide),
  );
  updaters.set(row, (now) => {
    entry = now;
    if (document.activeElement !== term) term.value = now.text;
    showSavedText(row, now.explanation);
    fill(about, ...creditOf(now));
    hide.textContent = now.hidden ? "Put back in the deck" : "Leave out of the deck";
    hide.hidden = now.known;
    reset.hidden = now.origin !== "reader";
    row.classList.toggle("left-out", now.hidden);
  });
  return row;
}

/** @param {GlossaryEntry} entry */
function creditOf({ origin, credit, credit_url, sources, known }) {
  const links = sources.slice(0, SOURCES_SHOWN).flatMap(({ title, url }, at) => [at > 0 && ", ", link(title, url)]);
  const isImplied = origin === "page" && sources.length === 1;
  const from =
    origin === "reader" ? ["Your words. "] : credit && !isImplied ? ["From ", link(credit, credit_url), ". "] : [];
  const more = sources.length > SOURCES_SHOWN && ` and ${sources.length - SOURCES_SHOWN} more`;
  return [...from, links.length > 0 && "In ", ...links, more, known && ". You know it, so it has no card"];
}
