/** @import { Preferences } from "../shared/preferences.js" */
/** @import { PageRun, PlacedMark } from "./page-run.js" */
import { subjectOf, wordingOf } from "../shared/meaning.js";
import { keysOf } from "../shared/preferences.js";
import { Card } from "./card.js";
import { watchHover } from "./hover.js";
import { currentPlace } from "./page-run.js";
import { paint, toneAround, watchTheme } from "./painter.js";
import { revealText } from "./viewport.js";

/** @typedef {{range: Range, startText: string, start: number, endText: string, end: number}} Footing */

/** The highlights and their card. When its signal aborts, it leaves nothing behind. */
export class Highlighter {
  /** @type {PlacedMark[]} */
  #marks = [];
  /** @type {Footing[]} */
  #footings = [];
  /** @type {{paragraph: string, place: string} | null} where the card was last opened */
  #opened = null;
  #run;
  #preferences;
  #card;

  /** @param {PageRun} run @param {Preferences} preferences @param {AbortSignal} signal */
  constructor(run, preferences, signal) {
    this.#run = run;
    this.#preferences = preferences;
    this.#card = new Card(
      preferences,
      (by) => this.step(by),
      (key, choice) => run.choose(key, choice),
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

  /** @returns {number} how many highlights there are */
  paint() {
    const opened = this.#opened;
    if (opened && (opened.place !== currentPlace() || !this.#run.holds(opened.paragraph))) this.#card.close();
    const { density, colour } = this.#preferences.settings;
    this.#marks = this.#run.placeMarks(
      (mark) =>
        mark.density <= density && !keysOf(mark).some((key) => this.#preferences.knows(key, this.#run.language)),
      this.#marks,
    );
    this.#footings = this.#marks.map((mark) => footingOf(mark.range));
    paint(this.#marks, colour);
    return this.#marks.length;
  }

  /** @returns {boolean} whether the page has removed or rewritten any highlighted text */
  mend() {
    return mend(this.#footings);
  }

  /**
   * For the keyboard: goes to the highlight after or before the open card's, or else to the first one in view.
   * @param {1 | -1} by
   */
  step(by) {
    const marks = this.#marks;
    const open = marks.findIndex((mark) => mark.key === this.#card.key);
    const inView = () => marks.findIndex((mark) => mark.range.getBoundingClientRect().top >= 0);
    const mark = marks.at(open >= 0 ? (open + by) % marks.length : inView());
    if (!mark) return;
    revealText(mark.range);
    this.#open(mark, mark.range.getBoundingClientRect(), true);
  }

  /** @param {PlacedMark} mark @param {DOMRect} line @param {boolean} takeFocus */
  #open(mark, line, takeFocus) {
    const { paragraph, range } = mark;
    const snapshot = this.#run.snapshot(() => false);
    if (!snapshot) return;
    // A mark may be older than the key term that the sidebar shows, and the two must agree.
    const term = snapshot.terms?.find(({ key }) => key === mark.key);
    const subject = subjectOf(snapshot, term ? wordingOf(snapshot.document, term) : mark);
    this.#opened = { paragraph, place: currentPlace() };
    this.#card.open(
      { ...subject, isAtQuote: liesIn(subject.quote?.text ?? "", mark) },
      { range, line, tone: toneAround(range), takeFocus },
    );
  }
}

/** @param {string} sentence @param {PlacedMark} mark */
function liesIn(sentence, { paragraph, start, end }) {
  const at = paragraph.lastIndexOf(sentence, start);
  return at >= 0 && end <= at + sentence.length;
}

/** @param {Range} range @returns {Footing} */
function footingOf(range) {
  const { startContainer, startOffset: start, endContainer, endOffset: end } = range;
  return { range, startText: startContainer.nodeValue ?? "", start, endText: endContainer.nodeValue ?? "", end };
}

/** @param {Footing[]} footings @returns {boolean} whether any range had collapsed */
function mend(footings) {
  const lost = footings.filter(({ range }) => range.collapsed);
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
