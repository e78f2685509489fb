/** Recognises the parts of a page that surround an article, by what their markup calls them. */

/** @typedef {import("./scan.js").Box} Box */

const TAGS = new Set(["nav", "aside", "footer", "dialog", "menu", "figcaption", "address", "fieldset"]);
const ROLES =
  /^(?:navigation|complementary|contentinfo|banner|search|(?:alert)?dialog|alert|doc-(?:toc|endnotes|bibliography|footnote))$/;

const WORDS = new Set(
  `ad ads adv advert advertisement advertising adsense banner sponsor sponsored promo promotion outbrain taboola
  nav navbar navigation menu breadcrumb breadcrumbs pagination pager toc toolbar masthead footer sidebar aside rail
  comment comments commentlist respond disqus
  share shares sharing sharedaddy social follow newsletter subscribe subscription signup login cta paywall
  related relatedposts recommended recommendations popular trending teaser
  cookie cookies consent gdpr modal popup overlay
  byline author bio dateline timestamp meta metadata tags signature copyright disclaimer disclosure
  caption credit credits gallery slideshow carousel pullquote
  references bibliography footnotes endnotes`.split(/\s+/),
);
/** Classes such as "has-sidebar" and "tag-social" describe an element without saying what it is. */
const DESCRIPTIVE_NAME = /^(?:has|with|no|is|tag|category|topic)[-_]|[-_](?:with|has|no|and)[-_]/i;

/**
 * @param {Box} box
 * @returns {string} The tag, role or word that marks the box as furniture, or "".
 */
export function furnitureSign({ element, tag }) {
  if (TAGS.has(tag)) return tag;
  const role = element.getAttribute("role") ?? "";
  if (ROLES.test(role)) return role;
  // An open dialog hides the whole article from screen readers, so this is a sign and no more.
  if (element.getAttribute("aria-hidden") === "true") return "aria-hidden";
  if (tag === "body" || tag === "main" || /^h[1-6]$/.test(tag)) return "";
  return (
    namesOf(element)
      .flatMap(wordsOf)
      .find((word) => WORDS.has(word)) ?? ""
  );
}

/** @param {Element} element */
function namesOf(element) {
  const names = (element.getAttribute("class") ?? "").split(/\s+/);
  // A section's id is often made from its heading, which can be about anything.
  const id = element.getAttribute("id") ?? "";
  if (id && !isSlugOfHeading(id, element)) names.push(id);
  return names.filter((name) => !DESCRIPTIVE_NAME.test(name));
}

/**
 * @param {string} id
 * @param {Element} element
 */
function isSlugOfHeading(id, element) {
  if (!element.matches("section, .section")) return false;
  const heading = element.querySelector(":scope > :is(h1, h2, h3, h4, h5, h6)")?.textContent ?? "";
  const words = wordsOf(heading);
  return id !== "comments" && wordsOf(id).every((word) => words.includes(word));
}

/** @param {string} name */
function wordsOf(name) {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}
