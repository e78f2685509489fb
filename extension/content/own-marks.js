// Paints the passages that the reader marked, and brings back the meanings that they chose, on a text that they kept.

/** @import { PageRun } from "./page-run.js" */
import { changeNotebook, KeptText } from "../shared/kept-text.js";
import { replaceableSignal, sleep } from "../shared/signals.js";
import { injectStylesFor } from "./css-injection.js";
import { runningTextOf } from "./running-text.js";
import { selectedRange } from "./selection.js";

const HIGHLIGHT = "skimlight-own";
/** A page may still be loading its text, so a mark is called lost only once the page has been still for this long. */
const SETTLE_MS = 2000;

export class OwnMarks {
  #run;
  #nextReport;
  /** @type {Map<string, boolean>} Each finding is sent once, or two tabs that differ would argue for ever. */
  #reported = new Map();

  /** @param {PageRun} run @param {AbortSignal} signal */
  constructor(run, signal) {
    this.#run = run;
    this.kept = new KeptText(() => this.update(this.kept.name), signal);
    this.#nextReport = replaceableSignal(signal);
    signal.addEventListener("abort", () => CSS.highlights.delete(HIGHLIGHT));
  }

  /** @param {string} name the notebook's name for the text that is now on show */
  update(name) {
    const [run, snapshot] = [this.#run, this.#run.snapshot()];
    this.kept.follow(snapshot ? name : "");
    const marks = this.kept.page?.marks ?? [];
    const found = marks.map((mark) => (snapshot ? runningTextOf(snapshot.document).find(mark) : []));
    paint(found.flat().flatMap((span) => run.rangesAt(span)));

    const news = marks.flatMap(({ mark, lost }, at) => {
      const isLost = found[at].length === 0;
      return isLost === lost || isLost === this.#reported.get(mark) ? [] : { mark, set: { lost: isLost } };
    });
    const report = () => {
      for (const { mark, set } of news) this.#reported.set(mark, set.lost);
      return changeNotebook(...news.map((one) => ({ op: "mark", page: name, ...one })));
    };
    const signal = this.#nextReport();
    if (news.length > 0 && run.isAnswered)
      sleep(SETTLE_MS, signal)
        .then(report)
        .catch(() => {});
    if (snapshot) this.kept.exchangeChoices(snapshot, (choices) => run.choose(choices));
  }

  /** Returns null unless some of the running text is selected. */
  quoteSelection() {
    const [range, snapshot] = [selectedRange(this.#run), this.#run.snapshot()];
    const first = range && this.#run.spanAt(range);
    if (!range || !first || !snapshot) return null;
    return runningTextOf(snapshot.document).quote(first, this.#lastSpanIn(range) ?? first);
  }

  /** The span of a range's last text node that is part of the running text. @param {Range} range */
  #lastSpanIn(range) {
    const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) if (range.intersectsNode(walker.currentNode)) nodes.push(walker.currentNode);
    for (const node of nodes.reverse()) {
      const tail = range.cloneRange();
      if (node !== range.startContainer) tail.setStart(node, 0);
      const span = this.#run.spanAt(tail);
      if (span) return span;
    }
    return null;
  }
}

/** @param {Range[]} ranges */
function paint(ranges) {
  if (ranges.length === 0) return void CSS.highlights.delete(HIGHLIGHT);
  const highlight = new Highlight();
  for (const range of ranges) {
    injectStylesFor(range.commonAncestorContainer, "own");
    highlight.add(range);
  }
  CSS.highlights.set(HIGHLIGHT, highlight);
}
