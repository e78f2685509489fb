// The popup's lookup box and the language menu beside it.

/** @import { LanguageStatus } from "../shared/types.js" */
import { request } from "../shared/client.js";
import { replaceableSignal, sleep } from "../shared/signals.js";
import { loadSettings, saveSettings } from "../shared/storage.js";
import { byId, el, fill, inputById } from "../ui/dom.js";

const TYPING_PAUSE_MS = 80;
const MAX_SUGGESTIONS = 6;

/**
 * The lookup box, with suggestions as in the ARIA combobox pattern.
 * @param {(term: string) => void} lookUp @param {() => string} language
 * @returns {(term: string) => void} puts a term in the box and looks it up
 */
export function setUpSearchBox(lookUp, language) {
  const box = inputById("term");
  const list = byId("suggestions");
  const nextTurn = replaceableSignal();
  /** @type {string[]} */
  let titles = [];
  let active = -1;

  /** @param {string[]} suggestions @param {number} [index] the one chosen with the arrow keys */
  const suggest = (suggestions, index = -1) => {
    titles = suggestions;
    active = index;
    const options = titles.map((title, at) => {
      const option = el("li", { id: `option-${at}`, role: "option", "aria-selected": String(at === active) }, title);
      option.addEventListener("click", () => submit(title));
      return option;
    });
    fill(list, ...options);
    list.hidden = titles.length === 0;
    box.setAttribute("aria-expanded", String(!list.hidden));
    box.setAttribute("aria-activedescendant", options[active]?.id ?? "");
  };

  /** @param {string} term */
  const submit = (term) => {
    nextTurn();
    suggest([]);
    box.value = term.replace(/\s+/g, " ").trim().slice(0, box.maxLength);
    box.focus();
    box.select();
    lookUp(box.value);
  };

  box.addEventListener("input", async () => {
    const signal = nextTurn();
    const prefix = box.value.trim();
    // Enter must not take a suggestion that was chosen for earlier text.
    suggest(prefix ? titles : []);
    if (!prefix) return;
    try {
      await sleep(TYPING_PAUSE_MS, signal);
      suggest(
        (await request("suggest", { prefix, language: language() }, signal)).suggestions.slice(0, MAX_SUGGESTIONS),
      );
    } catch {
      // The popup reports trouble with the server once, not at every key.
      if (!signal.aborted) suggest([]);
    }
  });

  box.addEventListener("keydown", (event) => {
    // While Chinese or Japanese is being composed, the arrow keys choose characters.
    if (titles.length === 0 || event.isComposing) return;
    if (event.key === "ArrowDown") suggest(titles, (active + 1) % titles.length);
    else if (event.key === "ArrowUp") suggest(titles, (active > 0 ? active : titles.length) - 1);
    else if (event.key === "Escape") suggest([]);
    else return;
    event.preventDefault();
  });

  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    submit(titles[active] ?? box.value);
  });
  // Firefox loads the popup before it shows it, and focus given too early is lost.
  const takeFocus = () => document.activeElement === document.body && box.focus();
  for (const event of ["focus", "resize"]) addEventListener(event, takeFocus);
  requestAnimationFrame(takeFocus);
  return submit;
}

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
