/** @import { PageStart, TextDocument } from "../shared/types.js" */
import { followScroll } from "../content/viewport.js";
import { labelOf, pageCalled } from "../shared/pages.js";
import { byId, inputById } from "../ui/dom.js";

/** Shows the page being read, and takes one to go to. */
export class PageField {
  #field = inputById("page");
  #label = "";

  /** @param {TextDocument} book @param {(page: PageStart) => void} turnTo @param {AbortSignal} signal */
  constructor(book, turnTo, signal) {
    const [form, field] = [byId("page-form"), this.#field];
    const labels = (book.pages ?? []).map(labelOf).filter(Boolean);
    form.hidden = labels.length === 0;
    byId("last-page").textContent = `of ${labels.at(-1)}`;
    /** @param {Event} event */
    const go = (event) => {
      event.preventDefault();
      const page = pageCalled(book, field.value);
      if (page) {
        this.#label = labelOf(page);
        field.blur();
        return turnTo(page);
      }
      field.setCustomValidity(`The pages run from ${labels[0]} to ${labels.at(-1)}.`);
      field.reportValidity();
    };
    form.addEventListener("submit", go, { signal });
    field.addEventListener("input", () => field.setCustomValidity(""), { signal });
    field.addEventListener("blur", () => this.#show(this.#label), { signal });
    field.addEventListener("focus", () => field.select(), { signal });
  }

  /** @param {Map<PageStart, HTMLElement>} marks @param {AbortSignal} signal */
  follow(marks, signal) {
    const labels = [...marks.keys()].map(labelOf);
    followScroll([...marks.values()], (index) => this.#show(labels[index] ?? ""), signal);
  }

  /** @param {string} label */
  #show(label) {
    this.#label = label;
    if (this.#field.matches(":focus")) return;
    this.#field.value = label;
    this.#field.setCustomValidity("");
  }
}
