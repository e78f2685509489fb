// Suggests article titles under the search box, as in the ARIA combobox pattern.

import { request } from "../shared/client.js";
import { isWordedAsQuestion, LONGEST_TERM } from "../shared/questions.js";
import { replaceableSignal, sleep } from "../shared/signals.js";
import { el, fill } from "./dom.js";

const TYPING_PAUSE_MS = 80;
const MAX_SUGGESTIONS = 6;

/**
 * @param {HTMLInputElement} box @param {HTMLElement} list @param {() => string} language
 * @param {(title: string) => void} onClick
 * @returns {() => string | undefined} closes the list, and returns the title that the arrow keys had chosen
 */
export function setUpSuggestions(box, list, language, onClick) {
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
      option.addEventListener("click", () => onClick(title));
      return option;
    });
    fill(list, ...options);
    list.hidden = titles.length === 0;
    box.setAttribute("aria-expanded", String(!list.hidden));
    box.setAttribute("aria-activedescendant", options[active]?.id ?? "");
  };

  box.addEventListener("input", async () => {
    const signal = nextTurn();
    const prefix = box.value.trim();
    const mayBeTitle = prefix && prefix.length <= LONGEST_TERM && !isWordedAsQuestion(prefix);
    // Enter must not take a suggestion that was chosen for earlier text.
    suggest(mayBeTitle ? titles : []);
    if (!mayBeTitle) return;
    try {
      await sleep(TYPING_PAUSE_MS, signal);
      suggest(
        (await request("suggest", { prefix, language: language() }, signal)).suggestions.slice(0, MAX_SUGGESTIONS),
      );
    } catch {
      // Trouble with the server is reported once, not at every key.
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

  return () => {
    const chosen = titles[active];
    nextTurn();
    suggest([]);
    return chosen;
  };
}
