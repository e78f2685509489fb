// The "More" fold of the popup and the sidebar, which holds all but highlights, the outline and the search box.

import { byId } from "./dom.js";

export function moreFold() {
  return /** @type {HTMLDetailsElement} */ (byId("more"));
}

/** Opens the fold as the reader last left it, until the browser closes. @param {"popup" | "sidebar"} page */
export async function rememberMore(page) {
  const fold = moreFold();
  const key = `more:${page}`;
  // Not on "toggle", which also fires when a script opens or closes it.
  fold.querySelector("summary")?.addEventListener("click", () => chrome.storage.session.set({ [key]: !fold.open }));
  if ((await chrome.storage.session.get(key))[key]) fold.open = true;
}
