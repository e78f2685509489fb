// The welcome page, which opens on install: the checks, and the one question.

import { loadStored, saveSettings } from "../shared/storage.js";
import { byId } from "../ui/dom.js";
import { showChecks } from "./checks.js";

const ANSWERS = {
  never: "Wikipedia will be asked only when you press its button.",
  "when-missing": "Wikipedia will be asked when nothing here fits.",
};

/** Shows the stored answer, which the options or an earlier install may have given. */
async function showAnswer() {
  /** @type {keyof typeof ANSWERS | undefined} */
  const answer = (await loadStored()).settings.alwaysAsk;
  if (!answer) return;
  byId("ask-never").ariaPressed = String(answer === "never");
  byId("ask-when-missing").ariaPressed = String(answer !== "never");
  byId("answer").textContent = ANSWERS[answer] ?? "You have let Skimlight ask more often than this.";
}

for (const alwaysAsk of /** @type {const} */ (["when-missing", "never"])) {
  byId(`ask-${alwaysAsk}`).addEventListener("click", () => saveSettings({ alwaysAsk }));
}
chrome.storage.local.onChanged.addListener(showAnswer);
showAnswer();
showChecks(byId("checks"));
