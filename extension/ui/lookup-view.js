/** @import { Answers, Article } from "../shared/types.js" */
import { requestPatiently } from "../shared/client.js";
import { noticeOf } from "../shared/problem.js";
import { button, el, fill, link } from "./dom.js";
import { noticeView } from "./notices.js";

/** @typedef {{term: string, context: string, private: boolean}} Query */

const MAX_OTHER_SENSES = 5;

/** Whether an article is about the term itself, and not merely near it. @param {Article | undefined} article */
export function isGoodMatch(article) {
  return article?.match === "exact" || article?.match === "sense";
}

/**
 * Wikipedia's summary of a term, its other senses, and a way to ask the live site. It fills itself in.
 * @param {Query} query @param {AbortSignal} signal
 */
export function lookupView(query, signal) {
  const view = el("div", { class: "lookup", "aria-live": "polite", tabindex: "-1" });

  /** The button that was pressed is about to go, and focus must not go with it. @param {import("./dom.js").Child[]} children */
  const show = (...children) => {
    if (view.matches(":focus-within")) view.focus({ preventScroll: true });
    fill(view, ...children);
  };

  /** @param {Answers["lookup"]} answer @param {boolean} live @param {Article | undefined} chosen */
  const showAnswer = (answer, live, chosen) => {
    const others = answer.results.filter((article) => article !== chosen).slice(0, MAX_OTHER_SENSES);
    const failures = answer.notices.filter(({ code }) => code !== "not-found" && code !== "no-index");
    const isGood = isGoodMatch(answer.results[0]);
    const asked = live && failures.length === 0;
    const choices = others.map((article) => button(article.title, "chip", () => showAnswer(answer, live, article)));
    show(
      chosen
        ? articleView(chosen)
        : el("p", { class: "muted" }, `${asked ? "Wikipedia" : "Your index"} has no article on “${query.term}”.`),
      others.length > 0 &&
        el(
          "div",
          { class: "chips senses" },
          el("span", { class: "muted" }, isGood ? "Other senses" : "Related"),
          ...choices,
        ),
      ...failures.map(noticeView),
      !isGood && !asked && askButton(() => load(true)),
    );
  };

  /** @param {boolean} live */
  const load = async (live) => {
    show(el("p", { class: "muted loading" }, live ? "Asking English Wikipedia…" : "Looking it up…"));
    try {
      const answer = await requestPatiently("lookup", { ...query, live }, signal, (problem) =>
        show(noticeView(problem)),
      );
      const [best] = answer.results;
      showAnswer(answer, live, isGoodMatch(best) ? best : undefined);
    } catch (error) {
      if (!signal.aborted) show(noticeView(noticeOf(error)));
    }
  };

  load(false);
  return view;
}

/** @param {Article} article */
function articleView({ title, summary, url, source }) {
  return el(
    "div",
    { class: "article" },
    el("p", { class: "source" }, link(title, url), el("span", { class: "muted" }, source)),
    el("p", { class: "summary", dir: "auto" }, summary),
  );
}

/** @param {() => void} ask */
function askButton(ask) {
  return el(
    "p",
    { class: "ask" },
    button("Ask English Wikipedia", "ask-live", ask),
    el("span", { class: "muted" }, "Sends only this term."),
  );
}
