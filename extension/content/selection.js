// Reports the user's text selection to the sidebar.

/** @import { Selected } from "../shared/types.js" */
/** @import { PageRun } from "./page-run.js" */
import { normaliseSelection, paragraphAt } from "../shared/text.js";

const SETTLE_MS = 150;

/**
 * Reports the selected text, now and whenever it changes, so that the sidebar can offer it as a term.
 * @param {PageRun} run @param {(selected: Selected) => void} report @param {AbortSignal} signal
 */
export function followSelection(run, report, signal) {
  let timer = 0;
  const check = () => {
    const selection = getSelection();
    if (signal.aborted || !selection) return;
    const [text, range] = [normaliseSelection(selection.toString()), selectedRange(run)];
    if (!text || !range) return;
    const selected = placed(run, text, range);
    report({ ...selected, highlight: highlightOf(run, selected.text) });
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
 * Returns the selected range. Chrome tells of one inside a shadow root only when it is given the root.
 * @param {PageRun} run
 */
export function selectedRange({ shadowRoots }) {
  const selection = getSelection();
  if (!selection?.rangeCount) return null;
  const inner = shadowRoots.length > 0 && selection.getComposedRanges?.({ shadowRoots })[0];
  if (!inner) return selection.getRangeAt(0);
  const range = new Range();
  range.setStart(inner.startContainer, inner.startOffset);
  range.setEnd(inner.endContainer, inner.endOffset);
  return range;
}

/**
 * Finds the selected words in the document. Where only a PDF's hyphens or ligatures differ, its spelling is taken.
 * @param {PageRun} run @param {string} text @param {Range} range @returns {Selected}
 */
function placed(run, text, range) {
  const [span, snapshot] = [run.spanAt(range), run.snapshot()];
  if (!span || !snapshot) return { text, place: null };
  const paragraph = paragraphAt(snapshot.document, span);
  const start = paragraph.indexOf(text, Math.min(span.start, span.end - text.length));
  if (start >= 0 && start < span.end) return { text, place: { ...span, start, end: start + text.length } };
  const own = paragraph.slice(span.start, span.end);
  /** @param {string} words */
  const letters = (words) => words.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
  return letters(own) === letters(text) ? { text: own, place: span } : { text, place: null };
}
