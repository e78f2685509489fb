/** Empties a wiki article's appendices, and the sections at its end that hold only lists of links. */

import { isProse, plainSize } from "./prose.js";
import { CERTAIN_APPENDIX, LIKELY_APPENDIX } from "./wiki-appendices.js";

/** @typedef {import("./scan.js").Block} Block */

const CITATION = "cite, .citation, a.external, a[rel~='mw:ExtLink'], .mw-magiclink-isbn, a[href*='BookSources']";
/** A sentence or two may introduce a list. */
const LONGEST_INTRODUCTION = 200;
/** A list item with more text than this outside its links says something of its own. */
const LONGEST_ANNOTATION = 60;

/**
 * Their headings stay, so that the outline matches the page's table of contents.
 * @param {Block[]} blocks
 * @returns {import("./slices.js").Work<Block[]>}
 */
export function* withoutTailText(blocks) {
  const appendices = new Set();
  let isInTail = true;
  let end = blocks.length;
  for (let index = blocks.length - 1; index >= 0; index -= 1) {
    const heading = blocks[index];
    if (heading?.level !== 2) continue;
    const body = blocks.slice(index + 1, end).filter(({ level }) => !level);
    end = index;
    const isCertain = CERTAIN_APPENDIX.test(heading.text);
    isInTail &&=
      isCertain || (LIKELY_APPENDIX.test(heading.text) && isMostlyList(body)) || (yield* isListOfLinks(body));
    if (isCertain || isInTail) for (const block of body) appendices.add(block);
  }
  return blocks.filter((block) => !appendices.has(block));
}

/** @param {Block[]} body */
function isMostlyList(body) {
  /** @param {Block[]} blocks */
  const sizeOf = (blocks) => blocks.reduce((sum, block) => sum + plainSize(block), 0);
  const prose = sizeOf(body.filter((block) => isProse(block) && !block.box.element.closest("li, dd, td")));
  return prose < Math.max(LONGEST_INTRODUCTION, sizeOf(body) / 2);
}

/**
 * @param {Block[]} body
 * @returns {import("./slices.js").Work<boolean>}
 */
function* isListOfLinks(body) {
  let prose = 0;
  let items = 0;
  let pointers = 0;
  for (const block of body) {
    const item = block.box.element.closest("li");
    if (item) {
      items += 1;
      if (isPointer(block, item)) pointers += 1;
    } else if (isProse(block) && !block.box.element.querySelector(":scope > :is(cite, .citation)")) {
      prose += plainSize(block);
    }
    yield;
  }
  return items === 0 ? prose === 0 : prose < LONGEST_INTRODUCTION && pointers >= items / 2;
}

/**
 * @param {Block} block
 * @param {Element} item
 */
function isPointer(block, item) {
  const isShortLink = block.linked > 0 && plainSize(block) < LONGEST_ANNOTATION;
  return isShortLink || block.text.includes("ISBN") || item.querySelector(CITATION) !== null;
}
