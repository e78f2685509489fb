// The details of a term, shared by the card and the sidebar.

/** @import { Choice, Question, Quote, Subject } from "../shared/types.js" */
import { request } from "../shared/client.js";
import { wholeWords } from "../shared/text.js";
import { el, fill, link } from "./dom.js";
import { choiceNote, headline } from "./explanation-views.js";
import { lookupView } from "./lookup-view.js";

/**
 * Builds a term's quote from the text, and its lookup.
 * @param {Subject} subject @param {boolean} isPrivate @param {(change: Partial<Choice>) => void} choose
 * @param {AbortSignal} signal
 */
export function termDetails(subject, isPrivate, choose, signal) {
  const { quote, choice } = subject;
  const said = quote
    ? quoteView(quote, subject, [...subject.spellings, subject.key], choose)
    : el("p", { class: "unexplained muted" }, "This text does not seem to explain it.");
  // The sentence that the user is looking at is repeated only if it defines the term, or if there is nothing else.
  said.hidden = Boolean(quote && subject.isAtQuote && !quote.defines && !choice.refusesQuote && !choice.picked);
  const onNothing = () => said.removeAttribute("hidden");
  return el("div", { class: "term-details" }, said, lookupView(subject, { isPrivate, choose, onNothing }, signal));
}

/**
 * Builds the quote, with the term's first use in bold. The reader may refuse it.
 * @param {Quote} quote @param {Question} question @param {string[]} forms the term's spellings
 * @param {(change: Partial<Choice>) => void} choose
 */
export function quoteView({ text, defines }, { query, choice }, forms, choose) {
  const found = wholeWords(forms.filter(Boolean), 2).exec(text);
  const words = found
    ? [text.slice(0, found.index), el("strong", {}, found[0]), text.slice(found.index + found[0].length)]
    : [text];
  const label = el("p", { class: "label" }, defines ? "Defined in this text" : "A sentence from this text");
  const quoted = [
    headline(label, "Not this sentence", () => setRefused(true)),
    el("blockquote", { dir: "auto", lang: query.language }, ...words),
  ];
  const refused = [choiceNote("The text’s sentence is left out.", () => setRefused(false))];
  /** @param {boolean} refusesQuote */
  const setRefused = (refusesQuote) => {
    choose({ refusesQuote });
    fill(view, ...(refusesQuote ? refused : quoted));
    view.querySelector("button")?.focus({ preventScroll: true });
  };
  const kind = defines ? "definition" : "sentence";
  const view = el("div", { class: `quoted ${kind}` }, ...(choice.refusesQuote ? refused : quoted));
  return view;
}

/**
 * Builds "Why it was picked", which fetches a supporting passage when first opened.
 * @param {Subject} subject @param {AbortSignal} signal
 */
export function whyView({ query: { term, language, context, subject: pageTitle }, reason }, signal) {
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
