// The details of a term, shared by the card and the sidebar.

/** @import { Choice, Quote, Subject } from "../shared/types.js" */
import { request } from "../shared/client.js";
import { wholeWords } from "../shared/text.js";
import { el, link } from "./dom.js";
import { lookupView } from "./lookup-view.js";

/**
 * Builds a term's quote from the text, its lookup, and the reason that it was picked.
 * @param {Subject} subject @param {boolean} isPrivate @param {(choice: Choice | null) => void} choose
 * @param {AbortSignal} signal
 */
export function termDetails(subject, isPrivate, choose, signal) {
  const quote = subject.quote && quoteView(subject.quote, subject.language, [...subject.spellings, subject.key]);
  // The sentence that the user is looking at is repeated only if it defines the term, or if there is nothing else.
  if (quote && subject.isAtQuote && !subject.quote?.defines) quote.hidden = true;
  const onNothing = () => quote?.removeAttribute("hidden");
  return el(
    "div",
    { class: "term-details" },
    quote,
    lookupView(subject, { isPrivate, choose, onNothing }, signal),
    whyView(subject, signal),
  );
}

/**
 * Builds the quote, with the term's first use in bold.
 * @param {Quote} quote @param {string} language @param {string[]} forms the term's spellings
 */
export function quoteView({ text, defines }, language, forms) {
  const found = wholeWords(forms.filter(Boolean), 2).exec(text);
  const words = found
    ? [text.slice(0, found.index), el("strong", {}, found[0]), text.slice(found.index + found[0].length)]
    : [text];
  return el(
    "div",
    { class: `quoted ${defines ? "definition" : "sentence"}` },
    el("p", { class: "label" }, defines ? "Defined in this text" : "A sentence from this text"),
    el("blockquote", { dir: "auto", lang: language }, ...words),
  );
}

/**
 * Builds "Why it was picked", which fetches a supporting passage when first opened.
 * @param {Subject} subject @param {AbortSignal} signal
 */
function whyView({ query: { term, language, context, subject: pageTitle }, reason }, signal) {
  const view = el("details", { class: "why fold" }, el("summary", {}, "Why it was picked"), el("p", {}, reason));
  const addEvidence = async () => {
    const { passages } = await request("explain", { term, language, context, exclude: pageTitle }, signal);
    if (passages.length === 0) return;
    // The term's own article would only repeat the summary above.
    const { title, url, text } =
      passages.find(({ title }) => title.toLowerCase() !== term.toLowerCase()) ?? passages[0];
    view.append(
      el("p", {}, "Wikipedia’s nearest match to this use, from ", link(title, url), ":"),
      el("blockquote", { class: "passage", dir: "auto", lang: language }, text),
    );
  };
  // The lookup beside this reports any trouble with the server.
  view.addEventListener("toggle", () => addEvidence().catch(() => {}), { once: true });
  return view;
}
