// Lets the user choose the study sheet's terms, and remembers the choice for the browser session.

/** @import { Selected, Snapshot, Term } from "../shared/types.js" */
/** @import { Added } from "./added-terms.js" */
import { pageAddress } from "../shared/addresses.js";
import { keysOf } from "../shared/preferences.js";
import { counted } from "../shared/text.js";
import { byId, el, inputById } from "../ui/dom.js";
import { findSpellings, termFrom, trimPunctuation } from "./added-terms.js";
import { failureText, toast } from "./controls.js";

const MAX_CHARACTERS = 200;

/** @typedef {Added & {wasKnown: boolean}} Own a term that was known when it was added is wanted all the same */
/** @typedef {{unticked: string[], added: Own[]}} Picked the keys left off a sheet, and the user's own terms */

const PREFIX = "picks:";
/** @type {Picked} */
const NOTHING = { unticked: [], added: [] };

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

  get ticked() {
    return this.#terms.filter(({ key }) => !this.#picked.unticked.includes(key));
  }

  get #terms() {
    return this.snapshot?.terms ?? [];
  }

  get #picked() {
    return this.#picks.of(this.#name);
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
    return this.#picked.added.some(({ text }) => text === term.text);
  }

  /** @param {Term} term */
  remove(term) {
    this.#setAdded(this.#picked.added.filter(({ text }) => text !== term.text));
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
    if (!listed) {
      const others = this.#picked.added.filter(({ key }) => key !== added.key);
      this.#setAdded([{ ...added, wasKnown: isKnown(term, snapshot) }, ...others]);
    }
    this.#tick([listed ?? term], true);
    const box = inputById("new-term");
    if (trimPunctuation(box.value) === added.text) box.value = "";
    if (listed) return toast(`“${listed.text}” is listed already, and is ticked.`);
    byId("main").scrollTop = 0;
    toast(`Added “${added.text}”${term.sentence ? "" : ", which is not in this text"}.`);
  }

  /** @param {Own[]} added */
  #setAdded(added) {
    this.#picks.change(this.#name, { added });
    this.#merge();
    this.#onTerms();
  }

  /** @param {Term[]} terms @param {boolean} ticked */
  #tick(terms, ticked) {
    const keys = terms.map(({ key }) => key);
    const others = this.#picked.unticked.filter((key) => !keys.includes(key));
    this.#picks.change(this.#name, { unticked: ticked ? others : [...others, ...keys] });
    this.showTicks();
  }

  /** Rebuilds `snapshot` with the added terms first. */
  #merge() {
    const snapshot = this.#original;
    this.snapshot = snapshot;
    if (!snapshot?.terms) return;
    const added = this.#picked.added.flatMap((own) => {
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

/** Stores the unticked and added terms of each text in session storage, which is never written to disk. */
export class Picks {
  #records;

  /** @param {boolean} isPrivate */
  static async open(isPrivate) {
    return new Picks(isPrivate, isPrivate ? {} : await storedPicks());
  }

  /** @param {boolean} isPrivate then they last only as long as this object @param {Record<string, any>} records */
  constructor(isPrivate, records) {
    this.isPrivate = isPrivate;
    this.#records = records;
  }

  /** @param {string} name what tells the text from others @returns {Picked} */
  of(name) {
    return this.#records[PREFIX + name] ?? NOTHING;
  }

  /** @param {string} name @param {Partial<Picked>} changes */
  change(name, changes) {
    const record = { [PREFIX + name]: { ...this.of(name), ...changes } };
    Object.assign(this.#records, record);
    if (!this.isPrivate) chrome.storage.session.set(record);
  }
}

async function storedPicks() {
  return Object.fromEntries(
    Object.entries(await chrome.storage.session.get(null)).filter(([key]) => key.startsWith(PREFIX)),
  );
}
