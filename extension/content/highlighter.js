// Shows term highlights, and keeps their ranges anchored when the page re-renders.

/** @import { KeptText } from "../shared/kept-text.js" */
/** @import { Preferences } from "../shared/preferences.js" */
/** @import { PageRun, PlacedMark } from "./page-run.js" */
import { subjectOf, usageOf } from "../shared/meaning.js";
import { keysOf } from "../shared/preferences.js";
import { Card } from "./card.js";
import { watchHover } from "./hover.js";
import { currentPlace } from "./page-run.js";
import { colourSchemeAt, paint, watchTheme } from "./painter.js";
import { revealText } from "./viewport.js";

/** @typedef {{range: Range, startText: string, start: number, endText: string, end: number}} Anchor */

/** Paints the highlights and opens their card. It removes both when its signal aborts. */
export class Highlighter {
  /** @type {PlacedMark[]} */
  #marks = [];
  /** @type {Anchor[]} */
  #anchors = [];
  /** @type {{paragraph: string, place: string} | null} where the card was last opened */
  #opened = null;
  #run;
  #preferences;
  #card;

  /** @param {PageRun} run @param {Preferences} preferences @param {KeptText} kept @param {AbortSignal} signal */
  constructor(run, preferences, kept, signal) {
    this.#run = run;
    this.#preferences = preferences;
    this.#card = new Card(
      preferences,
      kept,
      (by) => this.step(by),
      (key, choice) => run.choose([[key, choice]]),
      signal,
    );
    watchHover(
      () => this.#marks,
      this.#card,
      (mark, line) => this.#open(mark, line, false),
      signal,
    );
    watchTheme(() => this.paint(), signal);
    addEventListener("pagehide", () => this.#card.close(), { signal });
    signal.addEventListener("abort", () => paint([], preferences.settings.colour));
  }

  /** Repaints for the current density, colour and known terms. @returns {number} how many highlights there are */
  paint() {
    const opened = this.#opened;
    if (opened && (opened.place !== currentPlace() || !this.#run.holds(opened.paragraph))) this.#card.close();
    const { density, colour } = this.#preferences.settings;
    this.#marks = this.#run.placeMarks(
      (mark) =>
        mark.density <= density && !keysOf(mark).some((key) => this.#preferences.knows(key, this.#run.language)),
      this.#marks,
    );
    const pieces = this.#marks.flatMap(({ ranges, strength }) => ranges.map((range) => ({ range, strength })));
    this.#anchors = pieces.map(({ range }) => anchorOf(range));
    paint(pieces, colour);
    return this.#marks.length;
  }

  /** @returns {boolean} whether the page has removed or rewritten any highlighted text */
  reanchor() {
    return reanchor(this.#anchors);
  }

  /**
   * For the keyboard: goes to the highlight after or before the open card's, or else to the first one in view.
   * @param {1 | -1} by
   */
  async step(by) {
    const marks = this.#marks;
    const open = marks.findIndex((mark) => mark.key === this.#card.key);
    const first = open >= 0 ? open + by : firstInView(marks);
    for (let skipped = 0; skipped < marks.length; skipped++) {
      const mark = marks[(first + by * skipped + marks.length) % marks.length];
      const ranges = await this.#run.renderMark(mark);
      if (ranges.length === 0) continue;
      revealText(ranges);
      return this.#open({ ...mark, ranges }, ranges[0].getBoundingClientRect(), true);
    }
  }

  /** @param {PlacedMark} mark @param {DOMRect} line @param {boolean} takeFocus */
  #open(mark, line, takeFocus) {
    const { paragraph, ranges } = mark;
    const [range] = ranges;
    const snapshot = this.#run.snapshot();
    if (!snapshot || !range) return;
    // A mark may be older than the key term that the sidebar shows, and the two must agree.
    const term = snapshot.terms?.find(({ key }) => key === mark.key);
    const subject = subjectOf(snapshot, term ? usageOf(snapshot.document, term) : mark);
    this.#opened = { paragraph, place: currentPlace() };
    this.#card.open(
      { ...subject, isAtQuote: liesIn(subject.quote?.text ?? "", mark) },
      { range, line, colourScheme: colourSchemeAt(range), takeFocus },
    );
  }
}

/** The index of the first mark that is not above the window, or else of the last. @param {PlacedMark[]} marks */
function firstInView(marks) {
  const inView = marks.findIndex(({ ranges }) => ranges[0]?.getBoundingClientRect().top >= 0);
  return inView >= 0 ? inView : Math.min(marks.findLastIndex(({ ranges }) => ranges.length > 0) + 1, marks.length - 1);
}

/** Whether a mark is inside the given sentence. @param {string} sentence @param {PlacedMark} mark */
function liesIn(sentence, { paragraph, start, end }) {
  const at = paragraph.lastIndexOf(sentence, start);
  return at >= 0 && end <= at + sentence.length;
}

/**
 * Records a range with the text of its end nodes, so that it can be found again.
 * @param {Range} range @returns {Anchor}
 */
function anchorOf(range) {
  const { startContainer, startOffset: start, endContainer, endOffset: end } = range;
  return { range, startText: startContainer.nodeValue ?? "", start, endText: endContainer.nodeValue ?? "", end };
}

/**
 * Points collapsed ranges at new text nodes with the same text. A framework's re-render replaces text nodes, which
 * collapses their ranges, and reading the page again would take several frames.
 * @param {Anchor[]} anchors @returns {boolean} whether any range had collapsed
 */
function reanchor(anchors) {
  const lost = anchors.filter(({ range }) => range.collapsed);
  // A collapsed range lies in the nearest node that survived.
  for (const [survivor, group] of Map.groupBy(lost, ({ range }) => range.startContainer)) {
    const nodes = textNodesIn(survivor);
    for (const { range, startText, start, endText, end } of group) {
      const first = nodes.findIndex((node) => node.nodeValue === startText);
      const last = nodes.find((node, index) => index >= first && node.nodeValue === endText);
      if (first < 0 || !last) continue;
      range.setStart(nodes[first], start);
      range.setEnd(last, end);
    }
  }
  return lost.length > 0;
}

/** @param {Node} root */
function textNodesIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [root];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}
