// The skim view, which tints key sentences and fades the rest, and its keyboard shortcut.

/** @import { Preferences } from "../shared/preferences.js" */
/** @import { Position, SkimSentence, Snapshot } from "../shared/types.js" */
/** @import { PageRun } from "./page-run.js" */
/** @import { Work } from "./reader/slices.js" */
import { ignoreAbort, replaceableSignal } from "../shared/signals.js";
import { keptSentences, SKIM_KEY } from "../shared/skim.js";
import { injectStylesFor } from "./css-injection.js";
import { paintedIn } from "./painter.js";
import { runInSlices } from "./reader/slices.js";

/** @typedef {Position & {end: number, sentences: SkimSentence[]}} Paragraph with the sentences that it keeps */

/** Styled in highlights.css. */
const NAMES = ["skimlight-skim-faded", "skimlight-skim-key"];
/** The browser goes over every highlight whenever the page changes, so only text this near the window has any. */
const NEAR = "200% 0px";
/** This little text after a paragraph's last word is its footnote marks. */
const TAIL_CHARACTERS = 30;

/** Marks the key sentences and fades what a skim leaves out. When its signal aborts, it leaves nothing behind. */
export class SkimView {
  /** @type {Map<Element, Paragraph[]>} */
  #blocks = new Map();
  /** @type {Set<Element>} */
  #near = new Set();
  #observer = new IntersectionObserver((entries) => this.#follow(entries), { rootMargin: NEAR, scrollMargin: NEAR });
  #run;
  #preferences;
  #nextSurvey;
  #nextPainting;

  /** @param {PageRun} run @param {Preferences} preferences @param {AbortSignal} signal */
  constructor(run, preferences, signal) {
    this.#run = run;
    this.#preferences = preferences;
    this.#nextSurvey = replaceableSignal(signal);
    this.#nextPainting = replaceableSignal(signal);
    signal.addEventListener("abort", () => {
      this.#observer.disconnect();
      for (const name of NAMES) CSS.highlights.delete(name);
    });
  }

  /** Recomputes the view after the page, the server's answers or the slider have changed. */
  update() {
    runInSlices(this.#survey(), this.#nextSurvey()).catch(ignoreAbort);
  }

  /** Groups the paragraphs by block element, and watches which blocks are near the viewport. @returns {Work<void>} */
  *#survey() {
    const snapshot = this.#run.snapshot();
    /** @type {Map<Element, Paragraph[]>} */
    const blocks = new Map();
    for (const paragraph of snapshot ? paragraphsOf(snapshot, this.#preferences.settings.skim) : []) {
      const block = blockAround(this.#run.rangesAt(paragraph));
      if (block && !blocks.get(block)?.push(paragraph)) blocks.set(block, [paragraph]);
      if (block && !this.#blocks.has(block)) injectStylesFor(block, "skim");
      yield;
    }
    for (const block of this.#blocks.keys()) {
      if (blocks.has(block)) continue;
      this.#observer.unobserve(block);
      this.#near.delete(block);
    }
    for (const block of blocks.keys()) this.#observer.observe(block);
    this.#blocks = blocks;
    this.#repaint();
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #follow(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#near.add(target);
      else this.#near.delete(target);
    }
    this.#repaint();
  }

  #repaint() {
    runInSlices(this.#paint(), this.#nextPainting()).catch(ignoreAbort);
  }

  /**
   * Builds the highlights for nearby blocks, and swaps them in at the end so that nothing flickers.
   * @returns {Work<void>}
   */
  *#paint() {
    const highlights = new Map(NAMES.map((name) => [name, new Highlight()]));
    for (const block of [...this.#near]) {
      const paragraphs = this.#blocks.get(block) ?? [];
      const terms = paintedIn(block);
      for (const paragraph of paragraphs) {
        for (const { look, start, end } of stretchesOf(paragraph)) {
          const ranges = this.#run.rangesAt({ ...paragraph, start, end });
          const highlight = highlights.get(`skimlight-skim-${look}`);
          if (look === "faded" && end === paragraph.end && paragraphs.length === 1 && ranges.length === 1)
            extendOverFootnoteMarks(ranges[0], block);
          const pieces = look === "faded" ? ranges.flatMap((range) => [...without(range, terms)]) : ranges;
          for (const piece of pieces) highlight?.add(piece);
        }
        yield;
      }
    }
    for (const [name, highlight] of highlights) {
      // Beneath the terms' highlights.
      highlight.priority = -1;
      CSS.highlights.set(name, highlight);
    }
  }
}

/**
 * Lists the paragraphs with their kept sentences. It skips sections whose answer has not arrived, and is empty if the
 * page has no key sentences.
 * @param {Snapshot} snapshot @param {number} amount @returns {Paragraph[]}
 */
function paragraphsOf(snapshot, amount) {
  const kept = Map.groupBy(keptSentences(snapshot, amount), ({ section, paragraph }) => `${section} ${paragraph}`);
  return snapshot.document.sections.flatMap(({ paragraphs }, section) => {
    if (kept.size === 0 || !snapshot.sections[section]) return [];
    return paragraphs.map((text, paragraph) => {
      return { section, paragraph, start: 0, end: text.length, sentences: kept.get(`${section} ${paragraph}`) ?? [] };
    });
  });
}

/**
 * Yields a paragraph's faded and key stretches. Other kept sentences are left as the page has them.
 * @param {Paragraph} paragraph
 */
function* stretchesOf({ sentences, end: length }) {
  let at = 0;
  for (const { start, end, kept } of sentences) {
    if (start > at) yield { look: "faded", start: at, end: start };
    if (kept === 0) yield { look: "key", start, end };
    at = end;
  }
  if (length > at) yield { look: "faded", start: at, end: length };
}

/**
 * Extends a range over the footnote marks at the end of its paragraph.
 * @param {Range} range which ends a paragraph @param {Element} block
 */
function extendOverFootnoteMarks(range, block) {
  const tail = new Range();
  tail.selectNodeContents(block);
  tail.setStart(range.endContainer, range.endOffset);
  const { length } = tail.toString().trim();
  if (length > 0 && length <= TAIL_CHARACTERS) range.setEnd(block, block.childNodes.length);
}

/** Cuts a range around some others, so that highlighted terms stay legible. @param {Range} range @param {Range[]} holes */
function* without(range, holes) {
  for (const hole of holes) {
    if (!range.isPointInRange(hole.startContainer, hole.startOffset)) continue;
    const before = range.cloneRange();
    before.setEnd(hole.startContainer, hole.startOffset);
    range.setStart(hole.endContainer, hole.endOffset);
    yield before;
  }
  yield range;
}

/**
 * Returns the nearest element around some ranges that has a layout box, and so can be observed.
 * @param {Range[]} ranges
 */
function blockAround(ranges) {
  /** @type {Node | undefined} */
  let node = ranges[0]?.commonAncestorContainer;
  while (node?.parentNode && !ranges.every(({ endContainer }) => node?.contains(endContainer))) node = node.parentNode;
  let block = node instanceof Element ? node : (node?.parentElement ?? hostOf(node));
  while (block && getComputedStyle(block).display === "contents") block = block.parentElement ?? hostOf(block);
  return block;
}

/** @param {Node | undefined} node */
function hostOf(node) {
  const root = node?.getRootNode();
  return root instanceof ShadowRoot ? root.host : null;
}

/** Calls back when the user presses the skim view's shortcut, other than while typing. @param {() => void} toggle */
export function watchSkimKey(toggle) {
  addEventListener("keydown", (event) => {
    const matches = Object.entries(SKIM_KEY.held).every(([name, value]) => Reflect.get(event, name) === value);
    if (!matches || !event.isTrusted || event.repeat || event.defaultPrevented) return;
    const [target] = event.composedPath();
    if (target instanceof Element && target.matches(":read-write")) return;
    event.preventDefault();
    toggle();
  });
}
