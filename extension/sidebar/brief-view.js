// "In brief": the whole text in a few sentences, then those that the skim view keeps, under their headings.

/** @import { Snapshot, Span } from "../shared/types.js" */
/** @import { OutlineActions } from "./outline-view.js" */
import { citePages } from "../shared/pages.js";
import { keptSentences } from "../shared/skim.js";
import { counted, countWords, textAt } from "../shared/text.js";
import { button, byId, el, fill, inputById, updateRows } from "../ui/dom.js";
import { briefOf, duration, minutesFor, outlineOf, readingTime, totalWords } from "./outline.js";

/** @param {Snapshot | null} snapshot @param {number} amount @param {OutlineActions} actions */
export function showBrief(snapshot, amount, actions) {
  updateRows(byId("points"), snapshot ? briefOf(snapshot) : [], ({ label, ...sentence }) =>
    el("li", {}, label && el("span", { class: "role", lang: "en" }, label), lineView(sentence, true, actions)),
  );
  const control = inputById("skim-amount");
  // A late status update must not move the slider while the user is dragging it.
  if (!control.matches(":active")) control.valueAsNumber = amount;
  if (!snapshot) return updateRows(byId("brief"), [], () => el("li"));
  control.disabled = !snapshot.sections.some((summary) => summary?.skim.some(({ kept }) => kept > 0));

  const kept = keptSentences(snapshot, amount).map(({ kept, ...span }) => {
    return {
      span,
      isKey: kept === 0,
      text: textAt(snapshot.document, span) ?? "",
      page: citePages(snapshot.document, [span]),
    };
  });
  const rows = outlineOf(snapshot);
  const texts = kept.map(({ text }) => text);
  const isComplete = !snapshot.sections.includes(null);
  fill(byId("saving"), ...(isComplete ? saving(texts, totalWords(rows)) : ["Finding the key sentences…"]));

  const rowsIn = Map.groupBy(rows, (row) => row.section);
  const byRow = Map.groupBy(kept, ({ span }) =>
    rowsIn.get(span.section)?.findLast((row) => row.paragraph <= span.paragraph),
  );
  const groups = rows
    .map((row) => ({
      section: row.section,
      paragraph: row.paragraph,
      heading: row.heading,
      depth: row.depth,
      sentences: byRow.get(row) ?? [],
    }))
    .filter(
      ({ sentences, depth }, index, all) => sentences.length > 0 || (kept.length > 0 && all[index + 1]?.depth > depth),
    );
  updateRows(byId("brief"), groups, ({ section, paragraph, heading, depth, sentences }) => {
    const title = button(el("span", { dir: "auto" }, heading), "plain", () => actions.showSection(section, paragraph));
    const lines = sentences.map((sentence) => lineView(sentence, sentence.isKey, actions));
    return el("li", {}, el(depth === 0 ? "h2" : "h3", {}, title), ...lines);
  });
}

/** @param {{span: Span, text: string, page: string}} sentence @param {boolean} isKey @param {OutlineActions} actions */
function lineView({ span, text, page }, isKey, actions) {
  const cited = page && el("span", { class: "aside", lang: "en" }, ` ${page}`);
  return button(el("span", { dir: "auto" }, text, cited), isKey ? "plain line key" : "plain line", () =>
    actions.showSpan(span),
  );
}

/**
 * Describes how much reading time the brief saves.
 * @param {string[]} sentences @param {number} words in the whole text
 */
function saving(sentences, words) {
  if (sentences.length === 0) return ["Skimlight found no key sentences here."];
  const kept = countWords(sentences);
  const size = `${counted(sentences.length, "sentence")}, ${Math.max(1, Math.round((100 * kept) / words))}% of the text.`;
  const time = `${readingTime(kept)} instead of ${readingTime(words)}`;
  const saved = minutesFor(words) - minutesFor(kept);
  return [saved > 0 && el("strong", {}, `${time}: you save ${duration(saved)}.`), el("span", { class: "muted" }, size)];
}
