// Decides which of the server's highlights are shown at each density. Pure: no DOM and no extension API.

/** A score is the chance that an author would mark the term. Densities 1 to 5 each show those that reach their line. */
const LINES = { fewest: 0.4, fewer: 0.25, usual: 0.11, more: 0.07, most: 0.04 };
/** So that a short page is not left bare, each density shows this many of its best terms, if they reach the floor. */
const AT_LEAST = [2, 2, 3, 3, 3];
const FLOOR = 0.05;

/**
 * Each density adds to the one below, so moving the control never moves a highlight.
 * @template {{score: number}} T
 * @param {T[]} candidates @param {{density: number}[]} earlier the marks that the page has already
 * @returns {(T & {density: number, strength: number})[]} with the lowest density that shows each, and a strength of 1 to 3
 */
export function graded(candidates, earlier) {
  const lacking = AT_LEAST.map((count, level) => count - earlier.filter(({ density }) => density <= level + 1).length);
  return candidates
    .toSorted((a, b) => b.score - a.score)
    .flatMap((candidate, rank) => {
      const { score } = candidate;
      const level = Object.values(LINES).findIndex(
        (line, at) => score >= line || (score >= FLOOR && rank < lacking[at]),
      );
      return level < 0 ? [] : [{ ...candidate, density: level + 1, strength: strengthOf(score) }];
    });
}

/** @param {number} score */
function strengthOf(score) {
  if (score >= LINES.fewest) return 3;
  return score >= LINES.fewer ? 2 : 1;
}
