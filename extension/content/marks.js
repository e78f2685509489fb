// Chooses which of the server's candidates become highlights ("marks"), and remembers them as the page changes.

/** @import { Candidate, Span, Term, TextDocument, TermUsage } from "../shared/types.js" */
import { occurrencesOf, usageOf } from "../shared/meaning.js";
import { allParagraphs, countWords, inReadingOrder, paragraphAt } from "../shared/text.js";

/** @typedef {TermUsage & {start: number, end: number, density: number, strength: number}} Mark `density` is the lowest that shows it. */

/** Enough for a long session of endless scrolling; beyond it, paragraphs that have left the page are forgotten. */
const MAX_PARAGRAPHS = 20_000;

/** The lowest score shown at densities 1 to 5. A score is the chance that a term is one to learn, or is salient. */
const THRESHOLDS = { fewest: 0.4, fewer: 0.25, usual: 0.11, more: 0.07, most: 0.04 };
/**
 * So that no page is left bare, each density shows some of its best terms if they reach the floor: a few on a short page,
 * and on a long one so many in 1,000 words. A biography spreads its chances over many names, so few pass the threshold.
 */
const AT_LEAST = [2, 2, 3, 3, 3];
const AT_LEAST_IN_1000_WORDS = [1, 2.5, 5.5, 7.5, 10];
const FLOOR = 0.04;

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

/**
 * Gives each candidate the lowest density that shows it, and drops the rest. Each density adds to the one below, so
 * moving the slider never moves a highlight.
 * @template {{score: number}} T
 * @param {T[]} candidates @param {{density: number}[]} earlier the marks that the page has already
 * @param {number} words the page's length
 * @returns {(T & {density: number, strength: number})[]} with the lowest density that shows each, and a strength of 1 to 3
 */
function withDensities(candidates, earlier, words) {
  const lacking = AT_LEAST.map((count, level) => {
    const wanted = Math.max(count, (AT_LEAST_IN_1000_WORDS[level] * words) / 1000);
    return wanted - earlier.filter(({ density }) => density <= level + 1).length;
  });
  return candidates
    .toSorted((a, b) => b.score - a.score)
    .flatMap((candidate, rank) => {
      const { score } = candidate;
      const level = Object.values(THRESHOLDS).findIndex(
        (threshold, at) => score >= threshold || (score >= FLOOR && rank < lacking[at]),
      );
      return level < 0 ? [] : [{ ...candidate, density: level + 1, strength: strengthOf(score) }];
    });
}

/** @param {number} score */
function strengthOf(score) {
  if (score >= THRESHOLDS.fewest) return 3;
  return score >= THRESHOLDS.fewer ? 2 : 1;
}
