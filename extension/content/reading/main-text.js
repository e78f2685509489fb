/** Finds the box that holds a page's main text, and the blocks in it that belong to that text. */

import { furnitureSign } from "./furniture.js";
import { isProse, sizeOf } from "./prose.js";

/** @typedef {import("./scan.js").Block} Block */
/** @typedef {import("./scan.js").Box} Box */
/** @typedef {import("./scan.js").Scan} Scan */
/** @template T @typedef {import("./slices.js").Work<T>} Work */

/** What a paragraph counts for in its parent box, its grandparent, and so on. */
const CREDIT_BY_DISTANCE = [1, 0.6, 0.3, 0.15];
const FURNITURE_DISCOUNT = 0.2;
const ARTICLE_BONUS = 1.5;
/** What a block that is not prose costs, in characters of prose. */
const LABEL_COST = 15;
const LINK_COST = 40;
/** A wider box must be this much better than a narrower one. */
const WIDENING_MARGIN = 1.15;

/**
 * @param {Scan} scanned
 * @returns {Work<{root: Box, blocks: Block[]} | null>} Null for a page with no text.
 */
export function* findMainText(scanned) {
  /** @type {Map<Box, string>} */
  const signs = new Map();
  for (const box of scanned.boxes) {
    const sign = furnitureSign(box);
    if (sign) signs.set(box, sign);
    yield;
  }
  const core = yield* findCore(scanned, signs);
  if (!core) return null;
  const kept = yield* outsideFurniture(scanned, signs, core);
  const root = yield* widen(core, scanned.blocks, kept);
  return { root, blocks: scanned.blocks.filter((_, index) => kept[index] && index >= root.first && index < root.end) };
}

/** @param {Block} block */
function proseSize(block) {
  return isProse(block) ? sizeOf(block.text) * (1 - block.linked) : 0;
}

/**
 * The box with the most prose close beneath it. It is surely part of the main text, if not all of it.
 * @param {Scan} scanned
 * @param {Map<Box, string>} signs
 * @returns {Work<Box | undefined>}
 */
function* findCore({ blocks, boxes }, signs) {
  /** @type {Map<Box, number>} */
  const credits = new Map();
  for (const block of blocks) {
    const size = proseSize(block);
    /** @type {Box | null} */
    let box = block.box;
    let distance = 0;
    let worth = size;
    for (; box && size > 0 && distance < CREDIT_BY_DISTANCE.length; box = box.parent) {
      credits.set(box, (credits.get(box) ?? 0) + worth * (CREDIT_BY_DISTANCE[distance] ?? 0));
      if (signs.has(box)) worth *= FURNITURE_DISCOUNT;
      // Wrappers around a single paragraph add no distance.
      if (box.end - box.first > 1) distance += 1;
    }
    yield;
  }

  /** @type {Map<Box | null, number>} */
  const trust = new Map();
  let core = boxes.at(-1);
  let best = 0;
  for (const box of [...boxes].reverse()) {
    const inherited = (trust.get(box.parent) ?? 1) * (signs.has(box) ? FURNITURE_DISCOUNT : 1);
    const own = inherited * (box.element.matches("main, [role=main], [itemprop~=articleBody]") ? ARTICLE_BONUS : 1);
    trust.set(box, own);
    const score = own * (credits.get(box) ?? 0);
    if (score > best) [core, best] = [box, score];
    yield;
  }
  return blocks.length > 0 ? core : undefined;
}

/**
 * For each block, whether it lies outside all furniture. What surrounds the core is not furniture.
 * @param {Scan} scanned
 * @param {Map<Box, string>} signs
 * @param {Box} core
 * @returns {Work<boolean[]>}
 */
function* outsideFurniture({ blocks }, signs, core) {
  const kept = blocks.map(() => true);
  for (const box of signs.keys()) {
    if (box.first > core.first || box.end < core.end) kept.fill(false, box.first, box.end);
    yield;
  }
  return kept;
}

/**
 * The core, or the ancestor that adds clearly more prose than clutter.
 * @param {Box} core
 * @param {Block[]} blocks
 * @param {boolean[]} kept
 * @returns {Work<Box>}
 */
function* widen(core, blocks, kept) {
  const totals = [0];
  let total = 0;
  for (const [index, block] of blocks.entries()) {
    const inCore = index >= core.first && index < core.end;
    const cost = inCore || block.level ? 0 : block.linked > 0.5 ? LINK_COST : LABEL_COST;
    if (kept[index]) total += proseSize(block) || -cost;
    totals.push(total);
    yield;
  }
  /** @param {Box} box */
  const worth = (box) => (totals[box.end] ?? 0) - (totals[box.first] ?? 0);
  let root = core;
  for (let box = core.parent; box; box = box.parent) {
    if (worth(box) > WIDENING_MARGIN * worth(root)) root = box;
  }
  return root;
}
