// Detects boilerplate around and inside an article: menus, adverts, comments, captions and teasers.

import { prefixSums } from "./prose.js";

/** @typedef {import("./scan.js").Box} Box */

const TAGS = new Set(["nav", "aside", "footer", "dialog", "menu", "figcaption", "address", "form"]);
const ROLES = new Set(
  `navigation complementary contentinfo banner search dialog alertdialog
  doc-toc doc-endnotes doc-bibliography doc-footnote`.split(/\s+/),
);
const WORDS = new Set(
  `ad ads adv advert advertisement advertising adsense banner sponsor sponsored promo promotion
  nav navbar navigation menu breadcrumb breadcrumbs pagination pager toc toolbar masthead footer sidebar aside rail
  comment comments commentlist respond
  share shares sharing social follow newsletter subscribe subscription signup login cta
  related relatedposts recommended recommendations popular trending teaser
  cookie cookies consent gdpr modal popup overlay
  byline author authors bio dateline timestamp meta metadata tags signature copyright disclaimer disclosure
  caption credit credits gallery slideshow carousel pullquote
  references bibliography footnote footnotes endnotes`.split(/\s+/),
);
/** "has-sidebar", "tag-social" and "md:bg-overlay" describe an element without saying what it is. */
const DESCRIPTIVE_NAME = /^(?:has|with|no|is|tag|category|topic)[-_]|[-_](?:with|has|no|and)[-_]|[^\w-]/i;
/** A teaser is a linked headline, longer than a person's name, with a few lines at most. */
const SHORTEST_HEADLINE = 25;
const LONGEST_TEASER = 300;

/**
 * Returns the boxes that look like boilerplate. main-text.js may overrule this, since a wrapper named "sidebar" can
 * hold the whole page.
 * @param {import("./scan.js").Scan} scanned
 * @param {number[]} prose
 * @param {number} titleIndex
 * @returns {import("./slices.js").Work<Set<Box>>}
 */
export function* findBoilerplate({ blocks, boxes }, prose, titleIndex) {
  const proseIn = prefixSums(prose);
  const lengthOf = prefixSums(blocks.map(({ text }) => text.length));
  const linksIn = prefixSums(blocks.map(({ text, linked }) => text.length * linked));
  const headlinesIn = prefixSums(
    blocks.map(({ text, level, linked }) => Number(level > 0 && linked > 0.9 && text.length >= SHORTEST_HEADLINE)),
  );
  const headingsIn = prefixSums(blocks.map(({ level }) => Number(level > 0)));
  yield;
  /** @param {Box} box */
  const isLinkList = (box) => proseIn(box) === 0 && linksIn(box) > lengthOf(box) / 2;
  /** @param {Box} box */
  const isTeaser = (box) => headlinesIn(box) > 0 && proseIn(box) < LONGEST_TEASER;

  /** @type {Set<Box>} */
  const boilerplate = new Set();
  for (const box of boxes) {
    const holdsTitle = box.first <= titleIndex && titleIndex < box.end;
    const isGroup = box.end - box.first > 1 || box.tag === "li";
    const isLoneHeading = !isGroup && headingsIn(box) > 0;
    const suspect = (isGroup && (isLinkList(box) || isTeaser(box))) || isNamedBoilerplate(box, isLoneHeading);
    if (suspect && !holdsTitle) boilerplate.add(box);
    yield;
  }
  return boilerplate;
}

/**
 * Whether a box's tag, role, class or id marks it as boilerplate.
 * @param {Box} box
 * @param {boolean} isLoneHeading
 */
function isNamedBoilerplate({ element, tag }, isLoneHeading) {
  if (TAGS.has(tag) || ROLES.has(element.getAttribute("role") ?? "")) return true;
  if (element.matches("[aria-hidden=true], [itemtype$='/Person']")) return true;
  if (tag === "figure") return element.querySelector("img, picture, video, svg") !== null;
  if (tag === "body" || tag === "main") return false;
  const names = (element.getAttribute("class") ?? "").split(/\s+/);
  // The id of a heading or its section is often made from the heading, which can be about anything.
  if (!isLoneHeading && !isNamedAfterHeading(element)) names.push(element.getAttribute("id") ?? "");
  return names.some((name) => !DESCRIPTIVE_NAME.test(name) && wordsOf(name).some((word) => WORDS.has(word)));
}

/** @param {Element} element */
function isNamedAfterHeading(element) {
  const id = element.getAttribute("id");
  if (!id || id === "comments" || !element.matches("section, .section")) return false;
  const heading = element.querySelector(":scope > :is(h1, h2, h3, h4, h5, h6)")?.textContent?.toLowerCase() ?? "";
  return wordsOf(id).every((word) => heading.includes(word));
}

/**
 * Splits a name such as "relatedPosts-2" into words, but not generated names such as "x1ad4" or "kAdQz".
 * @param {string} name
 */
function wordsOf(name) {
  return name
    .replace(/(?<=[a-z]{2})(?=[A-Z][a-z]{2})/g, "-")
    .toLowerCase()
    .split(/\d*(?:[-_]+|$)/);
}
