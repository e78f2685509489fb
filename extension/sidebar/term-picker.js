// Lets the user choose the study sheet's terms.

/** @import { Pick } from "../shared/notebook.js" */
/** @import { Selected, Snapshot, Term } from "../shared/types.js" */
/** @import { Added } from "./added-terms.js" */
/** @import { Picks } from "./picks.js" */
import { pageAddress } from "../shared/addresses.js";
import { Choices } from "../shared/choices.js";
import { keysOf } from "../shared/preferences.js";
import { counted } from "../shared/text.js";
import { byId, el, inputById } from "../ui/dom.js";
import { findSpellings, termFrom, trimPunctuation } from "./added-terms.js";
import { failureText, toast } from "./controls.js";

const MAX_CHARACTERS = 200;

/** @typedef {Added & {wasKnown: boolean, at: number}} Own a term that was known when it was added is wanted all the same */

/** The ticks beside the key terms, and the box that adds one. Together they settle the study sheet's terms. */
export class TermPicker {
  /** @type {Snapshot | null} with the added terms first among its terms */
  snapshot = null;
  /** @type {Snapshot | null} */
  #original = null;
  #name = "";
  /** @type {Selected | null} */
  #offered = null;
  #picks;
  #onTerms;

  /** @param {Picks} picks @param {() => void} onTerms called when a term is added or removed */
  constructor(picks, onTerms) {
    this.#picks = picks;
    this.#onTerms = onTerms;
    byId("add-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#add(trimPunctuation(inputById("new-term").value));
    });
    const all = inputById("tick-all");
    all.addEventListener("change", () => this.#tick(this.#terms, all.checked));
    // A file's text can be selected only here, in the sidebar's own quotations.
    document.addEventListener("selectionchange", () => {
      const selection = getSelection();
      if (!selection?.isCollapsed && selection?.anchorNode?.parentElement?.closest("blockquote, .line")) {
        this.offer({ text: selection.toString(), place: null });
      }
    });
  }

  /** Unless the reader has said otherwise: the terms that are worth studying, and those whose meaning they picked. */
  get ticked() {
    const choices = new Choices(this.snapshot?.choices);
    return this.#terms.filter(({ key }) => {
      const { picked } = choices.of(key);
      return this.picks[key]?.ticked ?? (this.snapshot?.worthStudying.includes(key) || (picked && picked !== "none"));
    });
  }

  get #terms() {
    return this.snapshot?.terms ?? [];
  }

  /** What the reader has settled, by the term's key. */
  get picks() {
    return this.#picks.of(this.#name);
  }

  /** The newest first. */
  get #added() {
    const added = Object.values(this.picks).flatMap(({ added }) => /** @type {Own | null} */ (added) ?? []);
    return added.sort((a, b) => b.at - a.at);
  }

  /** Applies picks that have come from the notebook. */
  refresh() {
    this.#merge();
    this.#onTerms();
  }

  /**
   * Switches to a new snapshot, and applies the picks saved for its text.
   * @param {Snapshot | null} snapshot @param {string} url
   */
  follow(snapshot, url) {
    const name = `${pageAddress(url)} ${snapshot?.document.book ?? ""} ${snapshot?.document.title}`;
    if (name !== this.#name) inputById("new-term").value = "";
    this.#name = name;
    this.#original = snapshot;
    this.#merge();
  }

  /** Puts selected text in the box, unless it is a passage rather than a term. @param {Selected} selected */
  offer(selected) {
    if (selected.text.length > MAX_CHARACTERS) return;
    this.#offered = { ...selected, text: trimPunctuation(selected.text) };
    inputById("new-term").value = this.#offered.text;
  }

  /** @param {Term} term */
  tickBox(term) {
    const box = el("input", { type: "checkbox", class: "tick", "aria-label": `${term.text} on the study sheet` });
    box.value = term.key;
    box.addEventListener("change", () => this.#tick([term], box.checked));
    return box;
  }

  showTicks() {
    const keys = new Set(this.ticked.map(({ key }) => key));
    for (const box of byId("terms").querySelectorAll("input")) box.checked = keys.has(box.value);
    const all = inputById("tick-all");
    all.checked = keys.size > 0;
    all.indeterminate = keys.size > 0 && keys.size < this.#terms.length;
    byId("tally").textContent = `${keys.size} of ${counted(this.#terms.length, "term")} on the study sheet`;
    byId("picker").hidden = !this.snapshot?.terms;
  }

  /** @param {Term} term */
  isAdded(term) {
    return this.#added.some(({ text }) => text === term.text);
  }

  /** @param {Term} term */
  remove(term) {
    const own = this.#added.find(({ text }) => text === term.text);
    if (own) this.#change([[own.key, { added: null, ticked: false }]]);
    byId("new-term").focus();
  }

  /** @param {string} text */
  async #add(text) {
    const [name, asked] = [this.#name, this.snapshot];
    if (!asked?.terms) return;
    if (!text) return toast("Select some words on the page, or type a term.");
    const selected = this.#offered?.text === text ? this.#offered : { text, place: null };
    try {
      const added = await findSpellings(asked.document, selected, this.#picks.isPrivate);
      if (name === this.#name && this.snapshot) this.#include(added, this.snapshot);
    } catch (error) {
      toast(failureText(`“${text}” was not added.`, error));
    }
  }

  /** Lists a term, unless it is listed already, and ticks it. @param {Added} added @param {Snapshot} snapshot */
  #include(added, snapshot) {
    const term = termFrom(snapshot.document, added);
    const listed = this.#terms.find((other) => isSame(other, term));
    const own = { ...added, wasKnown: isKnown(term, snapshot), at: Date.now() };
    this.#change([listed ? [listed.key, { ticked: true }] : [added.key, { added: own, ticked: true }]]);
    const box = inputById("new-term");
    if (trimPunctuation(box.value) === added.text) box.value = "";
    if (listed) return toast(`“${listed.text}” is listed already, and is ticked.`);
    byId("main").scrollTop = 0;
    toast(`Added “${added.text}”${term.sentence ? "" : ", which is not in this text"}.`);
  }

  /** @param {Term[]} terms @param {boolean} ticked */
  #tick(terms, ticked) {
    this.#change(terms.map(({ key }) => [key, { ticked }]));
  }

  /** @param {[string, Pick][]} changes */
  #change(changes) {
    this.#picks.change(this.#name, changes);
    this.refresh();
    if (this.snapshot) this.#picks.send(changes, this.snapshot);
  }

  /** Rebuilds `snapshot` with the added terms first. */
  #merge() {
    const snapshot = this.#original;
    this.snapshot = snapshot;
    if (!snapshot?.terms) return;
    const added = this.#added.flatMap((own) => {
      const term = termFrom(snapshot.document, own);
      return isKnown(term, snapshot) && !own.wasKnown ? [] : term;
    });
    const ranked = snapshot.terms.filter((term) => !added.some((own) => isSame(term, own)));
    this.snapshot = { ...snapshot, terms: [...added, ...ranked] };
  }
}

/** @param {Term} term @param {Term} added */
function isSame(term, added) {
  const names = [...keysOf(term), term.text.toLowerCase(), term.alias?.toLowerCase()];
  return [...keysOf(added), added.text.toLowerCase()].some((name) => names.includes(name));
}

/** @param {Term} term @param {Snapshot} snapshot */
function isKnown(term, { known }) {
  return keysOf(term).some((key) => known.includes(key));
}
