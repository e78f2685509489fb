// Finds the box that holds a page's main text, and drops the labels, counters and links inside it.

import { plainSize, prefixSums } from "./prose.js";

/** @typedef {import("./scan.js").Block} Block */
/** @typedef {import("./scan.js").Box} Box */

/**
 * A scanned page and what is known about it.
 * @typedef {object} Survey
 * @property {Block[]} blocks
 * @property {Box[]} boxes
 * @property {number[]} prose The amount of running text in each block.
 * @property {Set<Box>} boilerplate
 * @property {number} titleIndex The block that shows the title, or -1.
 */

/** What a paragraph counts for in its parent box, its grandparent, and so on. */
const CREDIT_BY_DISTANCE = [1, 0.6, 0.3, 0.15];
const BOILERPLATE_DISCOUNT = 0.2;
const BEFORE_TITLE_DISCOUNT = 0.5;
/** A box that starts this much prose after the title counts half. */
const HALVING_DISTANCE = 3000;
const LANDMARK_BONUS = 1.5;
/** What a block that is not prose costs, in characters of prose. */
const LABEL_COST = 15;
const LINK_COST = 40;
/** Prose after the core counts this much if it is built differently: it is often another story. */
const UNLIKE_DISCOUNT = 0.35;
/** A wider box must be this much better than a narrower one. */
const WIDENING_MARGIN = 1.15;

const TEXT_TAGS = new Set(["p", "li", "blockquote", "pre", "h2", "h3", "h4", "h5", "h6"]);
/** With less prose than this, the page is a list or a table, and its short lines are its text. */
const LEAST_PROSE_SHARE = 0.4;

/**
 * @param {Survey} survey
 * @returns {import("./slices.js").Work<{root: Box, clear: boolean[]}>} `clear` says of each block on the page
 *   whether it lies outside all boilerplate.
 */
export function* findMainText(survey) {
  const core = yield* findCore(survey);
  const clear = yield* outsideBoilerplate(survey, core);
  return { root: yield* widen(survey, core, clear), clear };
}

/**
 * The box with the most prose close beneath it. It is part of the main text, if not all of it.
 * @param {Survey} survey
 * @returns {import("./slices.js").Work<Box>}
 */
function* findCore(survey) {
  const { boxes, prose, boilerplate, titleIndex } = survey;
  const credits = yield* creditBoxes(survey);
  const proseIn = prefixSums(prose);
  /** @param {Box} box */
  const nearness = (box) => {
    if (titleIndex < 0) return 1;
    if (box.end <= titleIndex) return BEFORE_TITLE_DISCOUNT;
    return 1 / (1 + Math.max(0, proseIn({ first: titleIndex, end: box.first })) / HALVING_DISTANCE);
  };

  /** @type {Map<Box | null, number>} */
  const trust = new Map();
  let core = /** @type {Box} */ (boxes.at(-1));
  let best = 0;
  for (const box of boxes.toReversed()) {
    const isLandmark = box.element.matches("main, [role=main], [itemprop~=articleBody]");
    const own = (boilerplate.has(box) ? BOILERPLATE_DISCOUNT : 1) * (isLandmark ? LANDMARK_BONUS : 1);
    const trusted = own * (trust.get(box.parent) ?? 1);
    trust.set(box, trusted);
    const score = trusted * nearness(box) * (credits.get(box) ?? 0);
    if (score > best) [core, best] = [box, score];
    yield;
  }
  return core;
}

/**
 * Scores each box by the prose beneath it, weighted by how close that prose is.
 * @param {Survey} survey
 * @returns {import("./slices.js").Work<Map<Box, number>>}
 */
function* creditBoxes({ blocks, prose, boilerplate }) {
  /** @type {Map<Box, number>} */
  const credits = new Map();
  for (const [index, block] of blocks.entries()) {
    const worth = prose[index] ?? 0;
    let distance = 0;
    /** @type {Box | null} */
    let box = block.box;
    for (; box && worth > 0 && distance < CREDIT_BY_DISTANCE.length; box = box.parent) {
      credits.set(box, (credits.get(box) ?? 0) + worth * (CREDIT_BY_DISTANCE[distance] ?? 0));
      if (boilerplate.has(box)) break;
      // Neither a paragraph nor a mere wrapper adds distance.
      const isWrapper = box.parent?.first === box.first && box.parent.end === box.end;
      if (box.end - box.first > 1 && box.tag !== "p" && !isWrapper) distance += 1;
    }
    yield;
  }
  return credits;
}

/**
 * Says for each block whether it lies outside boilerplate. Boxes that hold the core, and boxes with the same tag and
 * class, do not count as boilerplate: if the main text is a "comment", its replies are main text too.
 * @param {Survey} survey
 * @param {Box} core
 * @returns {import("./slices.js").Work<boolean[]>}
 */
function* outsideBoilerplate({ blocks, boilerplate }, core) {
  /** @param {Box} box */
  const holdsCore = (box) => box.first <= core.first && box.end >= core.end;

  const contentKinds = new Set([...boilerplate].filter(holdsCore).map(kindOf));
  const clear = blocks.map(() => true);
  for (const box of boilerplate) {
    const isLikeCore = box.element.hasAttribute("class") && contentKinds.has(kindOf(box));
    if (!holdsCore(box) && !isLikeCore) clear.fill(false, box.first, box.end);
    yield;
  }
  return clear;
}

/**
 * Returns the core, or an ancestor that adds clearly more prose than clutter.
 * @param {Survey} survey
 * @param {Box} core
 * @param {boolean[]} clear
 * @returns {import("./slices.js").Work<Box>}
 */
function* widen({ blocks, prose, titleIndex }, core, clear) {
  /** @type {Set<string>} */
  const coreKinds = new Set();
  const values = [];
  for (const [index, { box, level, linked }] of blocks.entries()) {
    const inCore = index >= core.first && index < core.end;
    const size = prose[index] ?? 0;
    const kind = size > 0 ? kindOf(box.tag === "p" || box.tag === "li" ? (box.parent ?? box) : box) : "";
    if (inCore) coreKinds.add(kind);
    if (!clear[index] || level > 0) values.push(0);
    else if (size > 0) values.push(index < core.end || coreKinds.has(kind) ? size : size * UNLIKE_DISCOUNT);
    else values.push(inCore ? 0 : -(linked > 0.5 ? LINK_COST : LABEL_COST));
    yield;
  }
  const worth = prefixSums(values);
  let root = core;
  for (let box = core.parent; box; box = box.parent) {
    // Text under a heading is one section of something, however much of the whole it is.
    const before = root.first - 1;
    const isSection = [before, root.first].some(
      (index) => index > titleIndex && index >= box.first && blocks[index]?.level,
    );
    const startsAfterTitle = titleIndex >= 0 && box.first >= titleIndex;
    const completesSection = isSection && startsAfterTitle && worth(box) >= worth(root);
    if (completesSection || worth(box) > WIDENING_MARGIN * worth(root)) root = box;
  }
  return root;
}

/**
 * Returns a box's tag and class without digits, so that copies of one template, such as "post-17", compare equal.
 * @param {Box} box
 */
function kindOf({ tag, element }) {
  return `${tag} ${(element.getAttribute("class") ?? "").replace(/\d+/g, "")}`;
}

/**
 * Returns the main box's blocks without labels, counters and links, unless the page is mostly a list or table.
 * @param {Survey} survey
 * @param {Box} root
 * @param {boolean[]} clear
 * @returns {import("./slices.js").Work<Block[]>}
 */
export function* withoutClutter({ blocks, prose }, root, clear) {
  const proseIn = prefixSums(prose.map((size, index) => (clear[index] ? size : 0)));
  /** @type {{block: Block, isText: boolean}[]} */
  const candidates = [];
  let size = 0;
  for (const [index, block] of blocks.entries()) {
    yield;
    if (index < root.first || index >= root.end || !clear[index]) continue;
    const isProse = Boolean(prose[index]);
    if (!isProse && !block.level && block.linked > 0.6) continue;
    const introducesBoilerplate = block.level > 0 && block.text.endsWith(":") && clear[index + 1] === false;
    if (introducesBoilerplate) continue;
    candidates.push({ block, isText: isProse || block.level > 0 || standsInText(block, proseIn) });
    size += plainSize(block);
  }
  const isListing = proseIn(root) < LEAST_PROSE_SHARE * size;
  return candidates.filter(({ isText }) => isText || isListing).map(({ block }) => block);
}

/**
 * Whether a short line belongs to the text: it has a text tag, or stands right beside prose.
 * @param {Block} block
 * @param {(box: Box) => number} proseIn
 */
function standsInText({ text, box }, proseIn) {
  if (!/\p{L}/u.test(text)) return false;
  if (TEXT_TAGS.has(box.tag) || proseIn(box) > 0) return true;
  return box.tag !== "td" && box.tag !== "th" && box.parent !== null && proseIn(box.parent) > 0;
}
