// Chooses which of the server's candidates are shown at each density. Pure: no DOM and no extension API.

/** Characters of text per highlight, at densities 1 to 5. An English word takes about six. */
const SPACING = [1200, 650, 380, 230, 130];
/** The share of the ranked candidates that each density may draw on, so that a dull stretch stays bare. */
const ELIGIBLE = [0.35, 0.5, 0.7, 0.9, 1];
/** Text is cut into stretches that hold this many highlights each: even, yet a rich sentence can have two or three. */
const PER_STRETCH = 3;

/**
 * Each density adds to the one below, so moving the control never moves a highlight. A term is marked once, at the
 * best-scoring place that has room.
 * @template {{key: string, score: number, offset: number}} T `offset` counts characters from the start of the text
 * @param {T[]} candidates
 * @param {Set<string>} marked terms that are already marked elsewhere on the page
 * @returns {(T & {density: number, strength: number})[]} with the lowest density that shows each, and a strength of 1 to 3
 */
export function thin(candidates, marked) {
  const ranked = candidates.filter(({ key }) => !marked.has(key)).sort((a, b) => b.score - a.score);
  /** @type {Map<string, T & {density: number}>} */
  const chosen = new Map();
  SPACING.forEach((spacing, level) => {
    /** @param {T} candidate */
    const stretchOf = ({ offset }) => Math.floor(offset / (spacing * PER_STRETCH));
    /** @type {number[]} */
    const filled = [];
    /** @param {T} candidate */
    const fill = (candidate) => {
      filled[stretchOf(candidate)] = (filled[stretchOf(candidate)] ?? 0) + 1;
    };
    chosen.forEach(fill);
    for (const candidate of ranked.slice(0, Math.ceil(ranked.length * ELIGIBLE[level]))) {
      if (chosen.has(candidate.key) || filled[stretchOf(candidate)] >= PER_STRETCH) continue;
      chosen.set(candidate.key, { ...candidate, density: level + 1 });
      fill(candidate);
    }
  });
  return [...chosen.values()]
    .sort((a, b) => b.score - a.score)
    .map((mark, rank, all) => ({ ...mark, strength: strengthAt(rank / all.length) }));
}

/** Scores are not calibrated, so strength goes by rank. @param {number} share of the marks that score higher */
function strengthAt(share) {
  if (share < 0.12) return 3;
  return share < 0.35 ? 2 : 1;
}
