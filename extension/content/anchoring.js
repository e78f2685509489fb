// The interface between a document's spans and the DOM. Highlights, the skim view, selections and the sidebar's jumps
// all go through it, so they work alike on a web page, a typeset text, an EPUB and a PDF.

/** @import { Place, Span, TextDocument } from "../shared/types.js" */
/** @import { Page } from "./page-reader.js" */
import { offsetsOf, rangeOf } from "./text-map.js";

/**
 * @typedef {object} Anchoring
 * @property {(span: Span) => Range[]} rangesOf New ranges over the parts of a span that are in the DOM, in order. A part
 *   that cannot be placed for certain has none.
 * @property {(range: Range) => Span | null} spanOf The text under a range, as far as the end of its first paragraph.
 * @property {(place: Place) => Element | Range | null} startOf Where a section or a later paragraph begins.
 * @property {(span: Span) => Promise<void>} [render] Only where pages are drawn as they come into view: draws a span's
 *   page. Ranges then last only until the host calls the controller's `repaint`.
 */

/**
 * A document on screen.
 * @typedef {object} Anchored
 * @property {TextDocument} document
 * @property {Anchoring} anchoring
 * @property {ShadowRoot[]} [shadowRoots] Those that hold some of the text.
 * @property {[string, string][] | null} [links] On a wiki: words that it links, and their article's title.
 */

/**
 * Anchors a page whose paragraphs all have text maps.
 * @param {Page} page @returns {Anchored}
 */
export function anchored(page) {
  const { source, ...document } = page;
  /** @type {Anchoring["rangesOf"]} */
  const rangesOf = ({ section, paragraph, start, end }) => {
    const range = rangeOf(source.paragraphs[section]?.[paragraph] ?? [], start, end);
    return range ? [range] : [];
  };
  /** @type {Anchoring["spanOf"]} */
  const spanOf = (range) => {
    for (const [section, textMaps] of source.paragraphs.entries()) {
      for (const [paragraph, textMap] of textMaps.entries()) {
        const offsets = offsetsOf(textMap, range);
        if (offsets) return { section, paragraph, ...offsets };
      }
    }
    return null;
  };
  /** @type {Anchoring["startOf"]} */
  const startOf = (place) => {
    if (place.paragraph > 0) return rangesOf({ ...place, start: 0, end: Number.POSITIVE_INFINITY })[0] ?? null;
    return place.section === 0 ? source.root : (source.headings[place.section] ?? null);
  };
  return { document, anchoring: { rangesOf, spanOf, startOf }, shadowRoots: source.shadowRoots, links: source.links };
}
