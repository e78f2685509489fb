/** @type {WeakMap<Element, string>} */
const signatures = new WeakMap();

/**
 * Makes a list show `items`, keeping the element of each item that has not changed, and with it focus and scroll.
 * @template T
 * @param {HTMLElement} list @param {T[]} items @param {(item: T) => HTMLElement} build
 * @param {(item: T) => string} [signatureOf]
 */
export function updateRows(list, items, build, signatureOf = JSON.stringify) {
  const existing = new Map([...list.children].map((row) => [signatures.get(row), row]));
  const rows = items.map((item) => {
    const signature = signatureOf(item);
    const row = existing.get(signature) ?? build(item);
    existing.delete(signature);
    signatures.set(row, signature);
    return row;
  });
  const kept = new Set(rows);
  for (const row of [...list.children]) if (!kept.has(row)) row.remove();
  rows.forEach((row, index) => {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}
