/**
 * Sums a measure of blocks over any box, in constant time.
 * @param {number[]} values One for each block.
 * @returns {(box: {first: number, end: number}) => number}
 */
export function totalOver(values) {
  const before = [0];
  let total = 0;
  for (const value of values) {
    total += value;
    before.push(total);
  }
  return ({ first, end }) => (before[end] ?? 0) - (before[first] ?? 0);
}
