// Decides at which of the reader's five densities each highlight is shown.

/** The lowest score shown at densities 1 to 5. A score is the chance that a term is one to learn, or is salient. */
const THRESHOLDS = { fewest: 0.4, fewer: 0.25, usual: 0.11, more: 0.07, most: 0.04 };
/**
 * So that no page is left bare, each density shows some of its best terms if they reach the floor: a few on a short page,
 * and on a long one so many in 1,000 words. A biography spreads its chances over many names, so few pass the threshold.
 */
const AT_LEAST = [2, 2, 3, 3, 3];
const AT_LEAST_IN_1000_WORDS = [1, 2.5, 6, 8, 10];
const FLOOR = 0.03;
/**
 * Nearly every name in a short news story passes the threshold, so doubtful terms stop at so many in 1,000 words. One that
 * the page defines is never doubtful.
 */
const AT_MOST_IN_1000_WORDS = [0, 8, 14, 24, 48];

/**
 * Gives each candidate the lowest density that shows it, and drops the rest. Each density adds to the one below, so
 * moving the slider never moves a highlight.
 * @template {{score: number, definition?: unknown}} T
 * @param {T[]} candidates @param {{density: number}[]} earlier the marks that the page has already
 * @param {number} words the page's length
 * @returns {(T & {density: number, strength: number})[]} with the lowest density that shows each, and a strength of 1 to 3
 */
export function withDensities(candidates, earlier, words) {
  /** How many more marks make up a rate, at each density. @param {number[]} rates */
  const lacking = (rates) =>
    rates.map((rate, level) => {
      const wanted = Math.max(AT_LEAST[level], (rate * words) / 1000);
      return wanted - earlier.filter(({ density }) => density <= level + 1).length;
    });
  const [fewest, most] = [lacking(AT_LEAST_IN_1000_WORDS), lacking(AT_MOST_IN_1000_WORDS)];
  return candidates
    .toSorted((a, b) => b.score - a.score)
    .flatMap((candidate, rank) => {
      const { score, definition } = candidate;
      const isSure = score >= THRESHOLDS.fewest || Boolean(definition);
      const level = Object.values(THRESHOLDS).findIndex(
        (threshold, at) => (score >= threshold && (isSure || rank < most[at])) || (score >= FLOOR && rank < fewest[at]),
      );
      return level < 0 ? [] : [{ ...candidate, density: level + 1, strength: strengthOf(score) }];
    });
}

/** @param {number} score */
function strengthOf(score) {
  if (score >= THRESHOLDS.fewest) return 3;
  return score >= THRESHOLDS.fewer ? 2 : 1;
}
