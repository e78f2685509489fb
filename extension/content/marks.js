/** @import { Candidate, TextDocument } from "../shared/types.js" */
import { allParagraphs, paragraphAt, textAt } from "../shared/text.js";
import { thin } from "./density.js";

/**
 * @typedef {object} Mark
 * @property {string} key
 * @property {string} term
 * @property {number} start
 * @property {number} end
 * @property {string | null} definition
 * @property {number} density the lowest that shows it
 * @property {number} strength
 */

/** Enough for a long session of endless scrolling; beyond it, paragraphs that have left the page are forgotten. */
const MAX_PARAGRAPHS = 20_000;

/**
 * Remembers each paragraph's marks by the paragraph's text. They are chosen once, so they stay where they are when the
 * page re-renders or grows.
 */
export class MarkBook {
  /** @type {Map<string, Mark[]>} */
  #marks = new Map();

  /** @param {string} paragraph */
  marksIn(paragraph) {
    return this.#marks.get(paragraph) ?? [];
  }

  /**
   * Chooses marks for the paragraphs that have not been seen before.
   * @param {TextDocument} document @param {Candidate[]} candidates
   */
  add(document, candidates) {
    const paragraphs = new Set(allParagraphs(document));
    if (this.#marks.size > MAX_PARAGRAPHS) this.#marks = new Map([...this.#marks].filter(([p]) => paragraphs.has(p)));
    const marked = new Set([...paragraphs].flatMap((paragraph) => this.marksIn(paragraph).map((mark) => mark.key)));

    /** @type {Map<string, number>} */
    const offsets = new Map();
    let length = 0;
    for (const paragraph of paragraphs) {
      if (this.#marks.has(paragraph)) continue;
      this.#marks.set(paragraph, []);
      offsets.set(paragraph, length);
      length += paragraph.length;
    }
    const fresh = candidates.flatMap((candidate) => {
      const offset = offsets.get(paragraphAt(document, candidate));
      if (offset === undefined || marked.has(candidate.key)) return [];
      const { definition } = candidate;
      const defines = definition?.section === candidate.section && definition.paragraph === candidate.paragraph;
      return [{ ...candidate, offset: offset + candidate.start, defines }];
    });
    for (const mark of thin(fresh).sort((a, b) => a.offset - b.offset)) {
      this.marksIn(paragraphAt(document, mark)).push({ ...mark, definition: textAt(document, mark.definition) });
    }
  }

  /**
   * A paragraph that was edited in place keeps its marks, if their words have not moved.
   * @param {TextDocument} before @param {TextDocument} after
   */
  carryOver(before, after) {
    after.sections.forEach(({ paragraphs }, section) => {
      paragraphs.forEach((text, paragraph) => {
        if (this.#marks.has(text)) return;
        const old = paragraphAt(before, { section, paragraph, start: 0 });
        const marks = this.marksIn(old);
        const unmoved = marks.every(({ start, end }) => old.slice(start, end) === text.slice(start, end));
        if (marks.length > 0 && unmoved) this.#marks.set(text, marks);
      });
    });
  }
}
