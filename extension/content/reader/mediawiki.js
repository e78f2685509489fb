// Extracts the text of a MediaWiki article, whatever its skin or parser.

import { isProse } from "./prose.js";
import { scan } from "./scan.js";
import { withoutAppendixText } from "./wiki-appendices.js";
import { findLinks } from "./wiki-links.js";

/** @typedef {import("./scan.js").Block} Block */

const MARKS = `.mw-editsection, .reference, .mw-ref, .Inline-Template, .noprint, .mw-cite-backlink, .sortkey,
  .mw-collapsible-toggle, #coordinates, .need_ref_tag`;
const BOILERPLATE = `figure, .thumb, .gallery, .infobox, .infobox_v2, .infobox_v3, .sidebar, .vertical-navbox, .navbox,
  .navbox-styles, .NavFrame, .hatnote, .dablink, .rellink, .shortdescription, .metadata, .ambox, .side-box,
  .sistersitebox, .portalbox, .toc, #toc, .references, .reflist, .refbegin, .mw-references-wrap, .printfooter,
  .catlinks, div.mw-highlight, .mw-indicators, .quotebox, .floatright, .tright, [role=navigation], [role=note],
  pre, caption, th, table[id*=Infobox], .sinottico, .float-right, .mbox-small, .bandeau-container, .hauptartikel,
  .sieheauch, .avviso`;
/** The mobile skin folds sections away, but they are one tap from being read. */
const FOLDED_SECTION = "section[class*='mf-section-'], .collapsible-block, .mf-collapsible-content";

/**
 * The element that holds a wiki article's text, or null on any other page.
 * @param {Document} document
 * @returns {Element | null}
 */
export function findWikiContent(document) {
  const skinned = document.getElementById("mw-content-text");
  if (skinned) {
    // The parser's own wrapper declares the article's language, which need not be the interface's.
    const outputs = skinned.querySelectorAll(":scope > .mw-parser-output");
    return (outputs.length === 1 && outputs[0]) || skinned;
  }
  const unskinned = document.querySelector("body.mw-parser-output, body > .mw-parser-output");
  return unskinned ?? document.querySelector("section[data-mw-section-id]")?.parentElement ?? null;
}

/**
 * @param {Element} root
 * @returns {import("./slices.js").Work<import("./outline.js").Reading>}
 */
export function* readWiki(root) {
  const { blocks } = yield* scan(root, wikiRole);
  const title = titleOf(root.ownerDocument);
  const text = [];
  for (const block of blocks) {
    if (!isLabel(block) && !(block.level === 1 && block.text === title)) text.push(block);
    yield;
  }
  return { title, root, blocks: yield* withoutAppendixText(text), links: yield* findLinks(root, title, BOILERPLATE) };
}

/**
 * Whether a block is a short table entry or template note. Descriptions in tables and lists in columns are kept.
 * @param {Block} block
 */
function isLabel(block) {
  const { element, tag } = block.box;
  if (block.level || isProse(block)) return false;
  if (!element.closest("td")) return tag === "div";
  return tag !== "li" || element.closest(".wikitable") !== null;
}

/** @type {import("./scan.js").RoleOverride} */
function wikiRole(element) {
  if (element.matches(BOILERPLATE)) return "omit-block";
  if (element.matches(MARKS) || isEditorialTag(element)) return "omit";
  return element.matches(FOLDED_SECTION) ? "block" : undefined;
}

/**
 * Whether an element is a tag like "[citation needed]". Wikis differ in words and classes, so brackets decide.
 * @param {Element} element
 */
function isEditorialTag(element) {
  return element.localName === "sup" && /^\s*\[.*\]\s*$/.test(element.textContent ?? "");
}

/** @param {Document} document */
function titleOf(document) {
  const heading = document.querySelector("#firstHeading, #section_0, h1");
  return (heading?.textContent ?? document.title).replace(/\s+/g, " ").trim();
}
