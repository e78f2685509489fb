// The welcome page, which opens on install.

import { saveSettings } from "../shared/storage.js";
import { byId } from "../ui/dom.js";
import { showServerStatus } from "../ui/server-status.js";
import { showShortcuts } from "../ui/shortcuts.js";

const ANSWERS = {
  "when-missing": "Wikipedia will be asked when the index has nothing that fits, except in a private window.",
  never: "Wikipedia will be asked only when you press its button on a card or a lookup.",
};

for (const alwaysAsk of /** @type {const} */ (["when-missing", "never"])) {
  const chosen = byId(`ask-${alwaysAsk}`);
  chosen.addEventListener("click", async () => {
    await saveSettings({ alwaysAsk });
    for (const button of byId("ask").children) button.classList.toggle("primary", button === chosen);
    byId("answer").textContent = ANSWERS[alwaysAsk];
  });
}
showServerStatus(byId("server"), new AbortController().signal);
showShortcuts(byId("shortcuts"));
