/** @import { AlwaysAsk, Question } from "../shared/types.js" */
import { button, el } from "./dom.js";

/** @param {AlwaysAsk} alwaysAsk @param {Question} question */
export function asksUnprompted(alwaysAsk, { onWikipedia }) {
  return alwaysAsk === "everywhere" || (alwaysAsk === "wikipedia" && onWikipedia);
}

/**
 * The offer to ask the live wiki, now or from now on. An action that is null is not offered.
 * @param {string} wiki its name @param {Question} question
 * @param {(() => void) | null} ask @param {((where: AlwaysAsk) => void) | null} alwaysAsk
 */
export function askView(wiki, { query, onWikipedia }, ask, alwaysAsk) {
  const { term, link } = query;
  const sent = link && link.toLowerCase() !== term.toLowerCase() ? `“${link}”` : "its name";
  return el(
    "div",
    { class: "ask" },
    ask && button(`Ask ${wiki}`, "ask-live", ask),
    el("span", { class: "muted" }, ask ? `Sends only ${sent}.` : `${wiki} was asked.`),
    alwaysAsk &&
      el(
        "p",
        { class: "always muted" },
        "Always ask:",
        onWikipedia && button("on Wikipedia’s pages", "inline always-wikipedia", () => alwaysAsk("wikipedia")),
        button("everywhere", "inline always-everywhere", () => alwaysAsk("everywhere")),
      ),
  );
}
