/** Reads a page's main text and headings without changing it. See docs/reading-pages.md. */

import { readArticle } from "./reading/article.js";
import { findWikiContent, readWiki } from "./reading/mediawiki.js";
import { toPage } from "./reading/outline.js";
import { runAtOnce, runInSlices } from "./reading/slices.js";

/** @typedef {import("./reading/outline.js").Page} Page */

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
 * @returns {import("./reading/slices.js").Work<Page>}
 */
function* read(document) {
  const wikiContent = findWikiContent(document);
  const reading = yield* wikiContent ? readWiki(wikiContent) : readArticle(document);
  return yield* toPage(reading);
}
