// The notebook page's question box, which finds passages in all of a topic's pages.

/** @import { TopicAnswer } from "../shared/notebook.js" */
import { request } from "../shared/client.js";
import { noticeOf } from "../shared/problem.js";
import { replaceableSignal } from "../shared/signals.js";
import { oneLine } from "../shared/text.js";
import { byId, el, fill, inputById, link } from "../ui/dom.js";
import { MODEL_NOTICES, modelOffer } from "../ui/model-offer.js";
import { noticeView } from "../ui/notices.js";

/** Enough words for a browser to find a passage by. */
const LINKED_WORDS = 8;

/** @param {() => string} topic @returns {() => void} clears the answers */
export function setUpQuestion(topic) {
  const nextQuestion = replaceableSignal();
  const view = byId("answers");
  const ask = async () => {
    const signal = nextQuestion();
    fill(view, el("p", { class: "muted loading" }, "Looking through the pages…"));
    try {
      const body = { topic: topic(), question: oneLine(inputById("question").value) };
      const { answers, found, notices } = await request("notebook/ask", body, signal);
      const nearest = answers.length > 0 ? " These come nearest:" : "";
      fill(
        view,
        el("p", { class: found ? "label" : "" }, found ? "Passages" : `No page seems to answer that.${nearest}`),
        el("ol", {}, ...answers.map(answerRow)),
        ...notices.map((notice) =>
          MODEL_NOTICES.has(notice.code) ? modelOffer(false, ask, signal) : noticeView(notice),
        ),
      );
    } catch (error) {
      if (!signal.aborted) fill(view, noticeView(noticeOf(error)));
    }
  };
  byId("ask").addEventListener("submit", (event) => {
    event.preventDefault();
    ask();
  });
  return () => {
    nextQuestion();
    fill(view);
  };
}

/** The link has a text fragment, so the browser scrolls to the passage. @param {TopicAnswer} answer */
function answerRow({ url, title, heading, text }) {
  const words = encodeURIComponent(text.split(/\s+/, LINKED_WORDS).join(" ").toWellFormed()).replaceAll("-", "%2D");
  const source = link(title, `${url}${url.includes("#") ? "" : "#"}:~:text=${words}`);
  return el(
    "li",
    {},
    el("p", { dir: "auto" }, source, heading && ` › ${heading}`),
    el("blockquote", { dir: "auto" }, text),
  );
}
