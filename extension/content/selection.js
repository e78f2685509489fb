// Reports the user's text selection to the sidebar.

/** @import { Selected } from "../shared/types.js" */
/** @import { PageRun } from "./page-run.js" */
import { normaliseSelection } from "../shared/text.js";

const SETTLE_MS = 150;

/**
 * Reports the selected text, now and whenever it changes, so that the sidebar can offer it as a term.
 * @param {PageRun} run @param {(selected: Selected) => void} report @param {AbortSignal} signal
 */
export function followSelection(run, report, signal) {
  let timer = 0;
  const check = () => {
    const selection = getSelection();
    if (signal.aborted || !selection?.rangeCount) return;
    const text = normaliseSelection(selection.toString());
    if (text) report({ text, place: placeOf(run, text, selection.getRangeAt(0)), highlight: highlightOf(run, text) });
  };
  const checkSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(check, SETTLE_MS);
  };
  document.addEventListener("selectionchange", checkSoon, { signal });
  checkSoon();
}

/**
 * Returns the server's candidate with the selected text, if any, so that the study sheet agrees with the card.
 * @param {PageRun} run @param {string} text
 */
function highlightOf(run, text) {
  const found = run.candidates.find((candidate) => candidate.text.toLowerCase() === text.toLowerCase());
  if (!found) return undefined;
  const { key, other_keys, score, definition, sentence } = found;
  return { key, other_keys, score, definition, sentence };
}

/**
 * Returns the span of the selected occurrence in the document, or null.
 * @param {PageRun} run @param {string} text @param {Range} range
 */
function placeOf(run, text, range) {
  const sections = run.snapshot()?.document.sections ?? [];
  for (const [section, { paragraphs }] of sections.entries()) {
    for (const [paragraph, words] of paragraphs.entries()) {
      let start = words.indexOf(text);
      const whole = start >= 0 && run.rangeAt({ section, paragraph, start: 0, end: words.length });
      if (!whole || !overlap(whole, range)) continue;
      for (; start >= 0; start = words.indexOf(text, start + 1)) {
        const place = { section, paragraph, start, end: start + text.length };
        if (overlap(run.rangeAt(place), range)) return place;
      }
    }
  }
  return null;
}

/** @param {Range | null} a @param {Range} b */
function overlap(a, b) {
  if (a?.startContainer.getRootNode() !== b.startContainer.getRootNode()) return false;
  return a.compareBoundaryPoints(Range.START_TO_END, b) > 0 && a.compareBoundaryPoints(Range.END_TO_START, b) < 0;
}
