// Chooses which of the server's candidates are shown at each density. Pure: no DOM and no extension API.

/** Characters of text per highlight, at most, at densities 1 to 5. An English word takes about six. */
const SPACING = [1200, 600, 330, 200, 110];
/** The share of the ranked terms that each density may draw on, so that a dull stretch stays bare. */
const ELIGIBLE = [0.3, 0.5, 0.75, 0.9, 1];
/** Text is cut into stretches that hold this many highlights each: even, yet a rich sentence can have several. */
const PER_STRETCH = 3;
/** A term helps most where the reader first meets it, unless a later place scores this many times higher. */
const FIRST_PLACE_WEIGHT = 1.5;

/** @typedef {{key: string, score: number, offset: number, defines: boolean}} Place */

/**
 * Marks each term once, at its best place that has room. Each density adds to the one below, so moving the control
 * never moves a highlight.
 * @template {Place} T
 * @param {T[]} candidates in reading order; `offset` counts characters from the start of the text
 * @returns {(T & {density: number, strength: number})[]} with the lowest density that shows each, and a strength of 1 to 3
 */
export function thin(candidates) {
  const terms = [...Map.groupBy(candidates, ({ key }) => key).values()]
    .map((places) => ({ score: Math.max(...places.map(({ score }) => score)), places: bestFirst(places) }))
    .sort((a, b) => b.score - a.score);
  /** @type {Map<number, T & {density: number, strength: number}>} by the term's rank */
  const chosen = new Map();

  SPACING.forEach((spacing, level) => {
    /** @param {Place} place */
    const stretchOf = ({ offset }) => Math.floor(offset / (spacing * PER_STRETCH));
    /** @type {number[]} */
    const filled = [];
    /** @param {Place} place */
    const fill = (place) => {
      filled[stretchOf(place)] = (filled[stretchOf(place)] ?? 0) + 1;
    };
    chosen.forEach(fill);
    terms.slice(0, Math.ceil(terms.length * ELIGIBLE[level])).forEach(({ places }, rank) => {
      const place = !chosen.has(rank) && places.find((place) => (filled[stretchOf(place)] ?? 0) < PER_STRETCH);
      if (!place) return;
      chosen.set(rank, { ...place, density: level + 1, strength: strengthAt(rank / terms.length) });
      fill(place);
    });
  });
  return [...chosen.values()];
}

/**
 * One term's places: the paragraph that defines it, then the rest by score.
 * @template {Place} T @param {T[]} places
 */
function bestFirst(places) {
  /** @param {T} place */
  const weight = (place) => place.score * (place === places[0] ? FIRST_PLACE_WEIGHT : 1);
  return places.toSorted((a, b) => Number(b.defines) - Number(a.defines) || weight(b) - weight(a));
}

/** Scores are not calibrated, so strength goes by rank. @param {number} share of the terms that score higher */
function strengthAt(share) {
  if (share < 0.12) return 3;
  return share < 0.35 ? 2 : 1;
}
