/** Within the main text's box, tells its short lines from the labels, counters and links around them. */

import { plainSize } from "./prose.js";
import { totalOver } from "./totals.js";

/** @typedef {import("./scan.js").Block} Block */
/** @typedef {import("./scan.js").Box} Box */

const TEXT_TAGS = new Set(["p", "li", "blockquote", "pre"]);
/** With less prose than this, the page is a list or a table, and its short lines are its text. */
const LEAST_PROSE_SHARE = 0.4;

/**
 * @param {import("./main-text.js").Survey} survey
 * @param {Box} root
 * @param {boolean[]} clear
 * @returns {import("./slices.js").Work<Block[]>}
 */
export function* withoutClutter({ blocks, prose }, root, clear) {
  const proseIn = totalOver(prose.map((size, index) => (clear[index] ? size : 0)));
  /** @type {{block: Block, isText: boolean}[]} */
  const candidates = [];
  let size = 0;
  for (const [index, block] of blocks.entries()) {
    yield;
    if (index < root.first || index >= root.end || !clear[index]) continue;
    const isProse = Boolean(prose[index]);
    if (!isProse && !block.level && block.linked > 0.6) continue;
    const introducesFurniture = block.level > 0 && block.text.endsWith(":") && clear[index + 1] === false;
    if (introducesFurniture) continue;
    candidates.push({ block, isText: isProse || block.level > 0 || standsInText(block, proseIn) });
    size += plainSize(block);
  }
  const isListing = proseIn(root) < LEAST_PROSE_SHARE * size;
  return candidates.filter(({ isText }) => isText || isListing).map(({ block }) => block);
}

/**
 * A short line belongs to the text if it is marked up as text, or stands right beside prose.
 * @param {Block} block
 * @param {(box: Box) => number} proseIn
 */
function standsInText({ text, box }, proseIn) {
  if (!/\p{L}/u.test(text)) return false;
  if (TEXT_TAGS.has(box.tag) || proseIn(box) > 0) return true;
  return box.tag !== "td" && box.tag !== "th" && box.parent !== null && proseIn(box.parent) > 0;
}
