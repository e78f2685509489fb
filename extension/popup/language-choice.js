// The language menu beside the popup's search box.

/** @import { LanguageStatus } from "../shared/types.js" */
import { loadSettings, saveSettings } from "../shared/storage.js";
import { byId, el, fill } from "../ui/dom.js";

/** The lookup language menu. It uses the language picked here, or else the page's, or else the one picked last time. */
export class LanguageChoice {
  code = "en";
  #select = /** @type {HTMLSelectElement} */ (byId("language"));
  #candidates = { picked: "", page: "", last: "" };
  #onChange;

  /** @param {boolean} isPrivate @param {() => void} onChange */
  constructor(isPrivate, onChange) {
    this.#onChange = onChange;
    loadSettings().then(({ language }) => this.#update({ last: language }));
    this.#select.addEventListener("change", () => {
      const language = this.#select.value;
      this.#update({ picked: language });
      if (!isPrivate) saveSettings({ language });
    });
  }

  /** @param {LanguageStatus[]} languages those that the server reads */
  offer(languages) {
    if (languages.length === 0 || languages.length === this.#select.length) return;
    fill(this.#select, ...languages.map(({ code, name }) => el("option", { value: code }, name)));
    this.#select.hidden = false;
    this.#update({});
  }

  /** @param {string} tag such as "pt-BR" */
  followPage(tag) {
    if (tag) this.#update({ page: tag.toLowerCase().split(/[-_]/)[0] });
  }

  /** @param {{picked?: string, page?: string, last?: string}} change */
  #update(change) {
    const offered = [...this.#select.options].map(({ value }) => value);
    const code = Object.values(Object.assign(this.#candidates, change)).find((each) => offered.includes(each)) ?? "en";
    this.#select.value = code;
    if (code === this.code) return;
    this.code = code;
    this.#onChange();
  }
}
