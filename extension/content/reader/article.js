// Extracts the main text of any page that is not a wiki article.

import { findBoilerplate } from "./boilerplate.js";
import {
  withImpliedHeadings,
  withNestedLevels,
  withoutBoxHeadings,
  withoutEmptySections,
  withoutTitle,
} from "./headings.js";
import { findMainText, withoutClutter } from "./main-text.js";
import { endsSentence, proseSizes } from "./prose.js";
import { scan } from "./scan.js";
import { findTitle } from "./title.js";

/** @typedef {import("./scan.js").Box} Box */

/** A heading further above the text than this many blocks does not introduce it. */
const LONGEST_OPENING = 40;

/**
 * @param {Document} document
 * @returns {import("./slices.js").Work<import("./outline.js").Reading>}
 */
export function* readArticle(document) {
  const scanned = yield* scan(document.body ?? document.documentElement);
  const title = yield* findTitle(document, scanned.blocks);
  const prose = yield* proseSizes(scanned.blocks);
  const boilerplate = yield* findBoilerplate(scanned, prose, title.index);
  const survey = { ...scanned, prose, boilerplate, titleIndex: title.index };

  const { root, clear } = yield* findMainText(survey);
  const opening = openingOf(survey, root, clear);
  const text = [...opening, ...(yield* withoutClutter(survey, root, clear))];
  const body = withoutEmptySections(withoutBoxHeadings(withoutTitle(text, title.text)));
  yield;
  return {
    title: title.text,
    root: (opening.length > 0 ? holding(root, title.index) : root).element,
    blocks: withNestedLevels(withoutEmptySections(withImpliedHeadings(body))),
  };
}

/**
 * Returns the sentences between the title and the main box, such as a standfirst or an abstract.
 * @param {import("./main-text.js").Survey} survey
 * @param {Box} root
 * @param {boolean[]} clear
 */
function openingOf({ blocks, prose, titleIndex }, root, clear) {
  if (titleIndex < 0 || root.first - titleIndex > LONGEST_OPENING) return [];
  return blocks.filter(
    ({ text }, index) => index > titleIndex && index < root.first && clear[index] && prose[index] && endsSentence(text),
  );
}

/**
 * The nearest box around `box` that reaches back to an earlier block.
 * @param {Box} box
 * @param {number} index
 */
function holding(box, index) {
  let outer = box;
  while (outer.first > index && outer.parent) outer = outer.parent;
  return outer;
}
