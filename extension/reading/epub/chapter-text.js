// Reads a chapter's text off its DOM, with the reader of web pages. So every span has an exact place in the book.

/** @import { Page } from "../../content/page-reader.js" */
/** @import { Work } from "../../content/reader/slices.js" */
/** @import { PageStart, Position } from "../../shared/types.js" */
import {
  withImpliedHeadings,
  withNestedLevels,
  withoutBoxHeadings,
  withoutEmptySections,
} from "../../content/reader/headings.js";
import { toPage } from "../../content/reader/outline.js";
import { isProse } from "../../content/reader/prose.js";
import { scan } from "../../content/reader/scan.js";
import { typesOf } from "./package.js";

const NOT_PROSE = /^(?:doc-)?(?:(?:foot|end|rear)notes?|noteref|pagebreak|toc|index|bibliography|page-list)$/;
/** An epigraph or a chapter's number may stand above its heading. */
const HEADING_REACH = 3;

/**
 * @param {HTMLElement} root @param {string} title
 * @param {boolean} isChapter if so, its first heading is its title and opens no section @returns {Work<Page>}
 */
export function* readChapter(root, title, isChapter) {
  const { blocks } = yield* scan(root, (element) => {
    const kinds = [...typesOf(element), element.getAttribute("role") ?? ""];
    return element.matches("nav, figcaption, caption, hgroup > p") || kinds.some((kind) => NOT_PROSE.test(kind))
      ? "omit"
      : undefined;
  });
  const text = blocks.filter(
    (block) => block.level || isProse(block) || !(block.linked > 0.5 || block.box.element.closest("td, th")),
  );
  const own = isChapter ? text.slice(0, HEADING_REACH).find(({ level }) => level) : undefined;
  const body = withImpliedHeadings(withoutBoxHeadings(text.filter((block) => block !== own)));
  return yield* toPage({ title, root, blocks: withNestedLevels(withoutEmptySections(body)) });
}

/**
 * Finds where in a chapter's text each page of the printed book begins.
 * @param {Page} page @param {{label: string, mark: Element | null}[]} pages all of the book's @returns {PageStart[]}
 */
export function pageStarts({ source }, pages) {
  /** @type {Map<Node, Position>} */
  const positions = new Map();
  for (const [section, textMaps] of source.paragraphs.entries()) {
    for (const [paragraph, pieces] of textMaps.entries()) {
      for (const { node, start } of pieces.toReversed()) positions.set(node, { section, paragraph, start });
    }
  }
  return pages.flatMap(({ label, mark }, index) => {
    if (!mark) return [];
    const walker = document.createTreeWalker(mark.getRootNode(), NodeFilter.SHOW_TEXT);
    walker.currentNode = mark;
    while (walker.nextNode()) {
      const position = positions.get(walker.currentNode);
      if (position) return { ...position, number: index + 1, label };
    }
    return [];
  });
}
