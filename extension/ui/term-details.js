/** @import { Subject } from "../shared/types.js" */
import { request } from "../shared/client.js";
import { el, link } from "./dom.js";
import { lookupView } from "./lookup-view.js";

/**
 * The text's own definition of a term, Wikipedia's, and why it was picked. Shared by the card and the sidebar.
 * @param {Subject} subject @param {boolean} isPrivate @param {AbortSignal} signal
 */
export function termDetails(subject, isPrivate, signal) {
  const { text: term, context, definition } = subject;
  return el(
    "div",
    { class: "term-details" },
    definition &&
      el(
        "div",
        { class: "definition" },
        el("p", { class: "label" }, "In this text"),
        el("blockquote", { dir: "auto" }, definition),
      ),
    lookupView({ term, context, private: isPrivate }, signal),
    whyView(subject, signal),
  );
}

/** @param {Subject} subject @param {AbortSignal} signal */
function whyView({ text: term, context, pageTitle, reason }, signal) {
  const view = el("details", { class: "why" }, el("summary", {}, "Why it was picked"), el("p", {}, reason));
  const addEvidence = async () => {
    const { passages } = await request("explain", { term, context, exclude: pageTitle }, signal);
    if (passages.length === 0) return;
    // The term's own article would only repeat the summary above.
    const { title, url, text } =
      passages.find(({ title }) => title.toLowerCase() !== term.toLowerCase()) ?? passages[0];
    view.append(
      el("p", {}, "Wikipedia’s nearest match to this use, from ", link(title, url), ":"),
      el("blockquote", { class: "passage", dir: "auto" }, text),
    );
  };
  // The lookup beside this reports any trouble with the server.
  view.addEventListener("toggle", () => addEvidence().catch(() => {}), { once: true });
  return view;
}
