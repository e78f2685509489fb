// Maps offsets in a paragraph's cleaned text back to DOM ranges.

/**
 * A run of characters that stands one for one in a text node and in the paragraph.
 * @typedef {object} Piece
 * @property {Text} node
 * @property {string} data The node's whole text when it was read.
 * @property {number} offset Where the run starts in the node.
 * @property {number} start Where the run starts in the paragraph, in UTF-16 units.
 * @property {number} end
 */

/**
 * A paragraph's pieces, in order. Characters between them (a formula, a picture's `alt`, the space for
 * a line break) have no place in the page.
 * @typedef {readonly Piece[]} TextMap
 */

/**
 * The part of the page that shows `paragraph.slice(start, end)`.
 * @param {TextMap} textMap
 * @param {number} start
 * @param {number} end
 * @returns {Range | null} Null if the nodes have changed or gone since they were read, if the span
 *   holds none of the page's characters, or if it crosses the edge of a shadow root.
 */
export function rangeOf(textMap, start, end) {
  const pieces = textMap.filter((piece) => piece.start < end && piece.end > start);
  const first = pieces[0];
  const last = pieces.at(-1);
  if (!first || !last || start >= end) return null;
  if (!pieces.every(({ node, data }) => node.isConnected && node.data === data)) return null;

  const range = first.node.ownerDocument.createRange();
  range.setStart(first.node, first.offset + Math.max(start, first.start) - first.start);
  range.setEnd(last.node, last.offset + Math.min(end, last.end) - last.start);
  // A range collapses when its ends are in the wrong order or in different trees.
  return range.collapsed ? null : range;
}

/**
 * The part of a paragraph that a range covers, or null if it covers none.
 * @param {TextMap} textMap
 * @param {Range} range
 */
export function offsetsOf(textMap, range) {
  const covered = textMap.flatMap(({ node, offset, start, end }) => {
    if (!range.intersectsNode(node)) return [];
    const from = node === range.startContainer ? Math.max(start, start + range.startOffset - offset) : start;
    const to = node === range.endContainer ? Math.min(end, start + range.endOffset - offset) : end;
    return from < to ? [from, to] : [];
  });
  return covered.length > 0 ? { start: covered[0], end: covered[covered.length - 1] } : null;
}
