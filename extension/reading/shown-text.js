/** @import { Host } from "../content/frame-controller.js" */
/** @import { Page } from "../content/page-reader.js" */
/** @import { Opened } from "../shared/types.js" */
import { takingTurns } from "../shared/signals.js";
import { byId, el, fill } from "../ui/dom.js";
import { setUpPageField } from "./page-field.js";
import { typeset } from "./typesetter.js";

const SETTLE_MS = 300;

/**
 * The file on show. It stands where a web page does for the code that highlights it.
 * @implements {Host}
 */
export class ShownText {
  url = "";
  /** @type {Page | null} */
  #page = null;
  #changes = new EventTarget();
  #nextText = takingTurns();

  get isReady() {
    return this.#page !== null;
  }

  isAutomatic() {
    return true;
  }

  async read() {
    while (!this.#page) await new Promise((resolve) => this.#changes.addEventListener("set", resolve, { once: true }));
    return this.#page;
  }

  /** @type {Host["watch"]} */
  watch(reread, _mend, signal) {
    this.#changes.addEventListener("set", () => reread(true), { signal });
    return () => {};
  }

  /** @param {Opened} opened @param {number} top how far down to start */
  async show({ document: text, url, pdf }, top) {
    const signal = this.#nextText();
    this.#page = null;
    this.url = url;
    const original = addressOf(pdf, signal);
    const root = byId("text");
    root.lang = text.language ?? "";
    document.title = byId("name").textContent = text.title ?? "";
    fill(root, el("h1", { dir: "auto" }, text.title), noteOn(original));
    scrollTo(0, 0);
    const set = await typeset(root, text, original, signal);
    if (scrollY === 0) scrollTo(0, top);
    rememberPlace(signal);
    setUpPageField(set, signal);
    this.#page = set.page;
    this.#changes.dispatchEvent(new Event("set"));
  }
}

/** @param {Opened["pdf"]} pdf @param {AbortSignal} signal */
function addressOf(pdf, signal) {
  if (typeof pdf === "string") return pdf;
  const address = URL.createObjectURL(pdf);
  signal.addEventListener("abort", () => URL.revokeObjectURL(address));
  return address;
}

/** A reader who is not told would take this for the whole file. @param {string} original */
function noteOn(original) {
  const link = el("a", { href: original, target: "_blank", rel: "noreferrer" }, "the original");
  return el(
    "p",
    { class: "note", lang: "en" },
    "This is the running text. Figures, tables, formulas, code and notes are in ",
    ...(original ? [link, ", which each page number opens."] : ["the original file."]),
  );
}

/** The browser's own memory of the place fails when the text comes late. @param {AbortSignal} signal */
function rememberPlace(signal) {
  let timer = 0;
  const rememberSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState({ top: scrollY }, ""), SETTLE_MS);
  };
  addEventListener("scroll", rememberSoon, { passive: true, signal });
}
