// The card that opens over a highlight.

/** @import { KeptText } from "../shared/kept-text.js" */
/** @import { Preferences } from "../shared/preferences.js" */
/** @import { Choice, Subject } from "../shared/types.js" */
import { watchServer } from "../shared/client.js";
import { keysOf } from "../shared/preferences.js";
import { replaceableSignal } from "../shared/signals.js";
import { button, el, iconButton } from "../ui/dom.js";
import { indexOffer, otherLanguage } from "../ui/index-offer.js";
import { termDetails } from "../ui/term-details.js";

/** @typedef {{range: Range, line: DOMRect, colourScheme: "light" | "dark", takeFocus: boolean}} Placement */

const GAP = 8;
const USUAL_HEIGHT = 400;

/** @type {string | undefined} */
let styleText;

/**
 * The card that explains a term. Its one element exists only while it is open, and sits outside the body, which
 * frameworks expect to have to themselves.
 */
export class Card {
  /** @type {string | null} the term on show */
  key = null;
  /** @type {HTMLElement | null} */
  #host = null;
  /** @type {ShadowRoot | null} */
  #root = null;
  #steppedTo = false;
  #preferences;
  #kept;
  #step;
  #choose;
  #nextOpening;

  /**
   * @param {Preferences} preferences @param {KeptText} kept @param {(by: 1 | -1) => void} step
   * @param {(key: string, choice: Partial<Choice>) => void} choose @param {AbortSignal} signal
   */
  constructor(preferences, kept, step, choose, signal) {
    this.#kept = kept;
    this.#choose = choose;
    this.#preferences = preferences;
    this.#step = step;
    this.#nextOpening = replaceableSignal(signal);
  }

  /** Whether the card stays open: it was opened by keyboard, has keyboard focus, or has the pointer on its frame. */
  get isPinned() {
    return this.#steppedTo || Boolean(this.#root?.querySelector(":focus-visible, iframe:hover"));
  }

  /** @param {Event} event */
  contains(event) {
    return this.#host !== null && event.target === this.#host;
  }

  close() {
    this.#nextOpening();
  }

  /** @param {Subject} subject @param {Placement} placement */
  async open(subject, placement) {
    const signal = this.#nextOpening();
    const card = el("div", { class: "skimlight card", role: "dialog", popover: "manual", tabindex: "-1", lang: "en" });
    card.setAttribute("aria-label", `Skimlight: ${subject.text}`);
    card.style.colorScheme = placement.colourScheme;
    this.#explain(card, subject, signal);
    this.key = subject.key;
    this.#steppedTo = placement.takeFocus;
    await this.#mount(card, signal);
    if (signal.aborted) return;
    if (this.#kept.hasOthers) this.#addNotebookLine(card, subject, placement.colourScheme);
    place(card, placement.line);
    // A card that shrank at a click, as at "Not this", would slip from under the pointer and close.
    card.addEventListener("click", () => card.style.setProperty("min-height", `${card.offsetHeight}px`), {
      capture: true,
    });
    if (placement.takeFocus) card.focus({ preventScroll: true });
    this.#closeWhenLeft(placement.range, signal);
  }

  /**
   * Adds the card to the page inside a closed shadow root, and removes it when the signal aborts.
   * @param {HTMLElement} card @param {AbortSignal} signal
   */
  async #mount(card, signal) {
    const host = document.createElement("skimlight-card");
    const root = host.attachShadow({ mode: "closed" });
    // Firefox's `originalTarget` leads a page even into a closed root. So the style comes as text, with no address
    // that holds the extension's id, and only the user may press the buttons.
    root.addEventListener("click", (event) => event.isTrusted || event.stopPropagation(), { capture: true });

    const focusedBefore = document.activeElement;
    signal.addEventListener("abort", () => {
      const hadFocus = document.activeElement === host;
      host.remove();
      this.#host = this.#root = this.key = null;
      if (hadFocus && focusedBefore instanceof HTMLElement) focusedBefore.focus({ preventScroll: true });
    });
    this.#host = host;
    this.#root = root;
    styleText ??= await chrome.runtime.sendMessage({ type: "card-style" });
    if (signal.aborted) return;
    const style = el("style");
    style.textContent = styleText ?? "";
    root.append(style, card);
    document.documentElement.append(host);
    card.showPopover();
  }

  /**
   * Closes the card on Escape, on a click outside it, or when its term scrolls away.
   * @param {Range} range @param {AbortSignal} signal
   */
  #closeWhenLeft(range, signal) {
    const { top } = range.getBoundingClientRect();
    const options = { capture: true, passive: true, signal };
    addEventListener("keydown", (event) => event.key === "Escape" && this.close(), options);
    addEventListener("pointerdown", (event) => this.contains(event) || this.close(), options);
    addEventListener("scroll", () => Math.abs(range.getBoundingClientRect().top - top) > GAP && this.close(), options);
  }

  /** @param {HTMLElement} card @param {Subject} subject @param {AbortSignal} signal */
  #explain(card, subject, signal) {
    const know = button("I know this", "quiet know", () => this.#hideTerm(card, subject));
    card.replaceChildren(
      el("h2", { dir: "auto", lang: subject.language }, subject.text),
      termDetails(subject, this.#preferences.isPrivate, (choice) => this.#choose(subject.key, choice), signal),
      this.#offerIndex(subject.language, signal),
      el(
        "div",
        { class: "actions" },
        know,
        iconButton("previous", "Previous highlight", () => this.#step(-1)),
        iconButton("next", "Next highlight", () => this.#step(1)),
      ),
    );
  }

  /**
   * Says which kept page explained the term. A web page can read the card in Firefox, so this is in a frame of the
   * extension's origin. The frame is the same size whatever it says, and has no `src` to give away the extension's id.
   * @param {HTMLElement} card @param {Subject} subject @param {string} scheme
   */
  #addNotebookLine(card, subject, scheme) {
    const frame = el("iframe", { class: "explained", title: "In your notebook" });
    card.querySelector(".know")?.after(frame);
    const asked = { keys: keysOf(subject), language: subject.language, page: this.#kept.name, scheme };
    const address = `${chrome.runtime.getURL("notebook/explained.html")}#${encodeURIComponent(JSON.stringify(asked))}`;
    frame.contentWindow?.location.replace(address);
  }

  /**
   * Offers the language's index here too, because on Wikipedia the user may never open the popup.
   * @param {string} language @param {AbortSignal} signal
   */
  #offerIndex(language, signal) {
    const view = el("div", { class: "card-offer" });
    const show = indexOffer(view, this.#preferences.isPrivate);
    if (language !== "en") watchServer((status) => show(otherLanguage(status, language)), signal);
    return view;
  }

  /**
   * Marks the term as known, and replaces the card's content with an Undo button.
   * @param {HTMLElement} card @param {Subject} subject
   */
  #hideTerm(card, subject) {
    this.#preferences.setKnown(subject, true);
    const undo = button("Undo", "undo", () => {
      this.#preferences.setKnown(subject, false);
      this.close();
    });
    const scope = this.#preferences.isPrivate ? "on this page. Private windows store nothing" : "on every page";
    // The card keeps its size, or it would shrink away from under the pointer and close.
    card.style.height = `${card.offsetHeight}px`;
    const message = el("p", { role: "status" }, el("strong", {}, subject.text), ` is now hidden ${scope}.`);
    card.replaceChildren(el("div", { class: "hidden-term" }, message, undo));
    undo.focus({ preventScroll: true });
  }
}

/**
 * Positions the card by the edge nearest the term, so that it grows away from the term as answers arrive.
 * @param {HTMLElement} card @param {DOMRect} line
 */
function place(card, line) {
  const { clientWidth: width, clientHeight: height } = document.scrollingElement ?? document.documentElement;
  const below = height - line.bottom;
  const opensDown = below >= USUAL_HEIGHT || below >= line.top;
  card.style.left = `${Math.max(GAP, Math.min(line.left - 2 * GAP, width - card.offsetWidth - GAP))}px`;
  card.style.maxHeight = `${(opensDown ? below : line.top) - 2 * GAP}px`;
  if (opensDown) card.style.top = `${line.bottom + GAP}px`;
  else card.style.bottom = `${height - line.top + GAP}px`;
}
