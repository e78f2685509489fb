// The parts of the reading view's toolbar that every kind of file has.

/** @import { FrameController } from "../content/frame-controller.js" */
/** @import { PageStatus, PageUpdate } from "../shared/types.js" */
import { openSidebar } from "../shared/panels.js";
import { byId, el, fill, inputById } from "../ui/dom.js";
import { WHOLE } from "./chapters.js";

/**
 * Connects the switches to the controller.
 * @param {FrameController} controller @param {chrome.tabs.Tab} tab @param {(status: PageStatus) => void} onStatus
 */
export function setUpSwitches(controller, tab, onStatus) {
  const [highlight, skim] = [inputById("highlight"), inputById("skim")];
  highlight.addEventListener("change", () => controller.handleCommand({ type: "highlight", on: highlight.checked }));
  skim.addEventListener("change", () => controller.handleCommand({ type: "skim", on: skim.checked }));
  // A sidebar can be opened only before any `await`, so the tab's window must be known already.
  chrome.tabs.onAttached.addListener((id, { newWindowId }) => {
    if (id === tab.id) tab.windowId = newWindowId;
  });
  byId("sidebar").addEventListener("click", () => openSidebar(tab));

  /** @param {PageUpdate} update */
  const postMessage = (update) => {
    if (update.type !== "status") return;
    highlight.checked = update.status.highlighting;
    skim.checked = update.status.skim.on;
    onStatus(update.status);
  };
  controller.addViewer({ name: "toolbar", postMessage, disconnect() {}, onDisconnect: { addListener() {} } });
}

/** @param {string | undefined} title @param {string} [book] the one that this is a chapter of */
export function showTitle(title, book) {
  document.title = [title, book].filter(Boolean).join(" · ");
  byId("name").textContent = book ?? title ?? "";
}

/** The list of chapters. It takes the title's place until the signal aborts, unless there are none. */
export class ChapterMenu {
  #menu = /** @type {HTMLSelectElement} */ (byId("contents"));

  /** @param {string[]} names @param {(chapter: number) => void} choose @param {AbortSignal} signal */
  constructor(names, choose, signal) {
    const menu = this.#menu;
    const options = names.map((name, index) => el("option", { value: String(index) }, name));
    fill(menu, ...options, el("option", { value: String(WHOLE) }, "The whole text"));
    menu.hidden = names.length === 0;
    menu.addEventListener("change", () => choose(Number(menu.value)), { signal });
    signal.addEventListener("abort", () => menu.setAttribute("hidden", ""));
  }

  /** @param {number} chapter */
  show(chapter) {
    this.#menu.value = String(chapter);
  }
}

/** The field that shows the current page's label, and goes to a typed one. */
export class PageField {
  #field = inputById("page");
  #label = "";

  /** @param {string[]} labels @param {(index: number) => void} turnTo @param {AbortSignal} signal */
  constructor(labels, turnTo, signal) {
    const [form, field] = [byId("page-form"), this.#field];
    form.hidden = labels.length === 0;
    byId("last-page").textContent = `of ${labels.at(-1)}`;
    /** @param {Event} event */
    const go = (event) => {
      event.preventDefault();
      const index = indexOfLabel(labels, field.value);
      if (index >= 0) {
        this.#label = labels[index];
        field.blur();
        return turnTo(index);
      }
      field.setCustomValidity(`The pages run from ${labels[0]} to ${labels.at(-1)}.`);
      field.reportValidity();
    };
    form.addEventListener("submit", go, { signal });
    field.addEventListener("input", () => field.setCustomValidity(""), { signal });
    field.addEventListener("blur", () => this.show(this.#label), { signal });
    field.addEventListener("focus", () => field.select(), { signal });
  }

  /** @param {string} label */
  show(label) {
    this.#label = label;
    if (this.#field.matches(":focus")) return;
    this.#field.value = label;
    this.#field.setCustomValidity("");
  }
}

/**
 * Finds a typed label. A book may not list every page, so a number leads to the next that it does.
 * @param {string[]} labels @param {string} typed
 */
function indexOfLabel(labels, typed) {
  const wanted = typed.trim().toLowerCase();
  const exact = labels.findIndex((label) => label.toLowerCase() === wanted);
  return exact >= 0 || !wanted ? exact : labels.findIndex((label) => Number(label) >= Number(wanted));
}
