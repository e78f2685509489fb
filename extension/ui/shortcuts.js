// Lists the keyboard shortcuts on the options page.

import { SKIM_KEY } from "../shared/skim.js";
import { el, fill } from "./dom.js";

/** Lists the shortcuts as the browser has them, which may differ from the manifest's. @param {HTMLElement} list */
export async function showShortcuts(list) {
  const commands = (await chrome.commands.getAll()).sort((a, b) => Number(!a.shortcut) - Number(!b.shortcut));
  const rows = commands.map(({ name, description, shortcut }) =>
    el(
      "div",
      {},
      // Chrome drops the description of the toolbar button's command.
      el("dt", {}, name === "_execute_action" ? "Look up the selection" : description),
      el("dd", {}, shortcut ? el("kbd", {}, shortcut) : unsetView(name)),
    ),
  );
  fill(list, ...rows);
}

/** @param {string | undefined} name */
function unsetView(name) {
  if (name !== "toggle-skim") return el("span", { class: "muted" }, "Not set");
  return el("span", {}, el("span", { class: "muted" }, "Where Skimlight is running "), el("kbd", {}, SKIM_KEY.label));
}
