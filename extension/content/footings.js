// When a framework re-renders, it swaps text nodes for equal ones, and ranges in the old ones collapse. Reading the
// page again takes several frames, so until then the ranges are pointed at the new nodes.

/** @typedef {{range: Range, startText: string, start: number, endText: string, end: number}} Footing */

/** @param {Range} range @returns {Footing} */
export function footingOf(range) {
  const { startContainer, startOffset: start, endContainer, endOffset: end } = range;
  return { range, startText: startContainer.nodeValue ?? "", start, endText: endContainer.nodeValue ?? "", end };
}

/** @param {Footing[]} footings @returns {boolean} whether any range had collapsed */
export function mend(footings) {
  const lost = footings.filter(({ range }) => range.collapsed);
  // A collapsed range lies in the nearest node that survived.
  for (const [survivor, group] of Map.groupBy(lost, ({ range }) => range.startContainer)) {
    const nodes = textNodesIn(survivor);
    for (const { range, startText, start, endText, end } of group) {
      const first = nodes.findIndex((node) => node.nodeValue === startText);
      const last = nodes.find((node, index) => index >= first && node.nodeValue === endText);
      if (first < 0 || !last) continue;
      range.setStart(nodes[first], start);
      range.setEnd(last, end);
    }
  }
  return lost.length > 0;
}

/** @param {Node} root */
function textNodesIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [root];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}
