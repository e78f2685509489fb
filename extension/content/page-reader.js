// Extracts a page's main text and headings without changing the page. See docs/reading-pages.md.

import { readArticle } from "./reader/article.js";
import { findWikiContent, readWiki } from "./reader/mediawiki.js";
import { toPage } from "./reader/outline.js";
import { runAtOnce, runInSlices } from "./reader/slices.js";

/** @typedef {import("./reader/outline.js").Page} Page */

/**
 * @param {Document} document
 * @returns {Page}
 */
export function readPage(document) {
  return runAtOnce(read(document));
}

/**
 * The same as `readPage`, in tasks short enough that the page stays responsive.
 * @param {Document} document
 * @param {AbortSignal} [signal] Rejects the promise with its reason.
 * @returns {Promise<Page>}
 */
export function readPageInSlices(document, signal) {
  return runInSlices(read(document), signal);
}

/**
 * @param {Document} document
 * @returns {import("./reader/slices.js").Work<Page>}
 */
function* read(document) {
  const wikiContent = findWikiContent(document);
  const reading = yield* wikiContent ? readWiki(wikiContent) : readArticle(document);
  return yield* toPage(reading);
}
