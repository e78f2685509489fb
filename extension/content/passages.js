// Hands the search box a frame's text, and marks the passage that the reader chooses. It works with highlights off,
// asks the server nothing, and never sees the question.

/** @import { ChosenPassage, Span, TextDocument } from "../shared/types.js" */
/** @import { Anchored, Anchoring } from "./anchoring.js" */
import { replaceableSignal } from "../shared/signals.js";
import { paragraphAt } from "../shared/text.js";
import { injectStylesFor } from "./css-injection.js";
import { revealStart } from "./viewport.js";

/**
 * A text that can be searched, of which only a chapter may be on show.
 * @typedef {object} Searchable
 * @property {() => Promise<TextDocument | null>} wholeText null while there is none
 * @property {(span: Span) => Promise<Anchored | null>} turnTo shows the part that holds a span of the whole text
 */

const HIGHLIGHT = "skimlight-current-passage";

export class Passages {
  /** @type {{anchoring: Anchoring, span: Span} | null} */
  #marked = null;
  #nextMark = replaceableSignal();
  #text;

  /** @param {Searchable} text */
  constructor(text) {
    this.#text = text;
  }

  wholeText() {
    return this.#text.wholeText();
  }

  /**
   * Scrolls to a passage and marks it, until the next one or Escape.
   * @param {ChosenPassage | null} passage null only takes the mark away @returns {Promise<boolean>} whether it is marked
   */
  async show(passage) {
    const signal = this.#nextMark();
    this.#marked = null;
    CSS.highlights.delete(HIGHLIGHT);
    const shown = passage && (await this.#text.turnTo(passage.span));
    const span = shown && spanIn(shown.document, passage);
    if (!span || signal.aborted) return false;
    await shown.anchoring.render?.(span);
    if (signal.aborted) return false;
    this.#marked = { anchoring: shown.anchoring, span };
    addEventListener("keydown", ({ key }) => key === "Escape" && this.show(null), { capture: true, signal });
    const [first] = this.paint();
    revealStart(first, false);
    return Boolean(first);
  }

  /** Paints the mark on the text's present nodes, and returns its ranges. */
  paint() {
    if (!this.#marked) return [];
    const ranges = this.#marked.anchoring.rangesOf(this.#marked.span);
    const highlight = new Highlight();
    highlight.priority = 1;
    for (const range of ranges) {
      injectStylesFor(range.commonAncestorContainer, "current");
      highlight.add(range);
    }
    CSS.highlights.set(HIGHLIGHT, highlight);
    return ranges;
  }
}

/**
 * Finds a passage by its paragraph's text, since a chapter has its own numbering and a page may have changed.
 * @param {TextDocument} document @param {ChosenPassage} passage @returns {Span | null}
 */
function spanIn(document, { span, paragraph: text }) {
  if (paragraphAt(document, span) === text) return span;
  const section = document.sections.findIndex(({ paragraphs }) => paragraphs.includes(text));
  return section < 0 ? null : { ...span, section, paragraph: document.sections[section].paragraphs.indexOf(text) };
}
