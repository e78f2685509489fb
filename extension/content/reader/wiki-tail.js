/** Empties the sections at the end of a wiki article that hold only references and lists of links. */

import { isProse, plainSize } from "./prose.js";

/** @typedef {import("./scan.js").Block} Block */

/** The names that English Wikipedia prescribes. Other sections, and other languages, are judged by their content. */
const APPENDIX_NAME =
  /^(?:see also|references|(?:foot|end|explanatory )notes|citations|further reading|external links|works cited)$/i;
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
  let tailStart = blocks.length;
  for (let index = blocks.length - 1; index >= 0; index -= 1) {
    const heading = blocks[index];
    if (heading?.level !== 2) continue;
    const body = blocks.slice(index + 1, tailStart).filter(({ level }) => !level);
    if (!APPENDIX_NAME.test(heading.text) && !(yield* isListOfLinks(body))) break;
    tailStart = index;
  }
  return blocks.filter(({ level }, index) => level > 0 || index < tailStart);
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
