// Chooses which of the server's candidates become highlights ("marks"), and remembers them as the page changes.

/** @import { Candidate, Span, Term, TextDocument, TermUsage } from "../shared/types.js" */
import { occurrencesOf, usageOf } from "../shared/meaning.js";
import { allParagraphs, countWords, inReadingOrder, paragraphAt } from "../shared/text.js";
import { withDensities } from "./density.js";

/** @typedef {TermUsage & {start: number, end: number, density: number, strength: number}} Mark `density` is the lowest that shows it. */

/** Enough for a long session of endless scrolling; beyond it, paragraphs that have left the page are forgotten. */
const MAX_PARAGRAPHS = 20_000;

/**
 * Remembers each paragraph's marks by the paragraph's text. They are chosen once, so they stay where they are when the
 * page re-renders or grows.
 */
export class MarkStore {
  /** @type {Map<string, Mark[]>} */
  #marks = new Map();

  /** @type {WeakSet<Mark>} */
  #everShown = new WeakSet();

  /**
   * Returns a paragraph's marks that pass `isShown`, and fixes them in place from then on.
   * @param {string} paragraph @param {(mark: Mark) => boolean} isShown
   */
  show(paragraph, isShown) {
    const marks = this.#marksIn(paragraph).filter(isShown);
    for (const mark of marks) this.#everShown.add(mark);
    return marks;
  }

  /**
   * Chooses marks for the paragraphs that have not been seen before.
   * @param {TextDocument} document @param {Candidate[]} candidates @param {Term[]} terms
   */
  add(document, candidates, terms) {
    const paragraphs = new Set(allParagraphs(document));
    if (this.#marks.size > MAX_PARAGRAPHS) this.#marks = new Map([...this.#marks].filter(([p]) => paragraphs.has(p)));
    const fresh = new Set([...paragraphs].filter((paragraph) => !this.#marks.has(paragraph)));
    const earlier = [...paragraphs].flatMap((paragraph) => this.#marksIn(paragraph));
    const settled = new Set(earlier.filter((mark) => this.#everShown.has(mark)).map(({ key }) => key));
    const unsettled = candidates.filter(({ key }) => !settled.has(key));
    const placed = placedWhere((span) => fresh.has(paragraphAt(document, span)), unsettled, terms);
    const added = withDensities(placed, earlier, countWords([...paragraphs])).sort(inReadingOrder);

    const keys = new Set(added.map(({ key }) => key));
    for (const paragraph of paragraphs) {
      this.#marks.set(
        paragraph,
        this.#marksIn(paragraph).filter(({ key }) => !keys.has(key)),
      );
    }
    for (const candidate of added) {
      const { start, end, density, strength } = candidate;
      const usage = usageOf(document, candidate);
      this.#marksIn(paragraphAt(document, candidate)).push({ ...usage, start, end, density, strength });
    }
  }

  /**
   * Copies marks to paragraphs that were edited in place, if the marked words have not moved.
   * @param {TextDocument} before @param {TextDocument} after
   */
  carryOver(before, after) {
    after.sections.forEach(({ paragraphs }, section) => {
      paragraphs.forEach((text, paragraph) => {
        if (this.#marks.has(text)) return;
        const old = paragraphAt(before, { section, paragraph, start: 0 });
        const marks = this.#marksIn(old);
        const unmoved = marks.every(({ start, end }) => old.slice(start, end) === text.slice(start, end));
        if (marks.length > 0 && unmoved) this.#marks.set(text, marks);
      });
    });
  }

  /** @param {string} paragraph */
  #marksIn(paragraph) {
    return this.#marks.get(paragraph) ?? [];
  }
}

/**
 * Returns the candidates that lie in new text. The server marks a term's first use, so a key term first used in old
 * text moves to its first free use in the new text.
 * @param {(span: Span) => boolean} isFresh @param {Candidate[]} candidates @param {Term[]} terms
 */
function placedWhere(isFresh, candidates, terms) {
  const placed = candidates.filter(isFresh);
  for (const term of terms) {
    const candidate = candidates.find(({ key }) => key === term.key);
    if (!candidate || isFresh(candidate)) continue;
    const use = occurrencesOf(term).find((span) => isFresh(span) && !placed.some((other) => overlap(span, other)));
    if (use) placed.push({ ...candidate, ...use, score: candidate.score });
  }
  return placed;
}

/** @param {Span} a @param {Span} b */
function overlap(a, b) {
  return a.section === b.section && a.paragraph === b.paragraph && a.start < b.end && b.start < a.end;
}
