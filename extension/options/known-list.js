import { loadKnownTerms, saveKnownTerm } from "../shared/storage.js";
import { counted } from "../shared/text.js";
import { button, byId, el, fill, inputById } from "../ui/dom.js";

/** A shorter list needs no search box. */
const LONG_LIST = 10;
const NAMES = new Intl.DisplayNames("en", { type: "language" });

export function setUpKnownList() {
  byId("known-filter").addEventListener("input", render);
  chrome.storage.local.onChanged.addListener((changes) => "known" in changes && render());
  render();
}

async function render() {
  const terms = (await loadKnownTerms()).sort((a, b) => a.text.localeCompare(b.text));
  byId("known-note").textContent = terms.length
    ? `${counted(terms.length, "term")} hidden on every page.`
    : "None yet. Choose “I know this” on a term’s card, and it is hidden on every page.";
  const filter = inputById("known-filter");
  filter.hidden = terms.length < LONG_LIST && !filter.value;
  const rows = terms
    .filter((term) => term.text.toLowerCase().includes(filter.value.trim().toLowerCase()))
    .map((term) => {
      const restore = button("Show again", "quiet", () => {
        byId("known-heading").focus();
        saveKnownTerm(term, false);
      });
      restore.setAttribute("aria-label", `Show again: ${term.text}`);
      const language = term.language !== "en" && el("span", { class: "muted" }, ` (${NAMES.of(term.language)})`);
      return el(
        "li",
        {},
        el("span", {}, el("span", { dir: "auto", lang: term.language }, term.text), language),
        restore,
      );
    });
  fill(byId("known"), ...rows);
}
