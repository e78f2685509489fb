// Places a document's spans on pdf.js's text layers: the invisible text that lies over each page that is drawn.

/** @import { Anchoring } from "../../content/anchoring.js" */
/** @import { Place, Span, TextDocument } from "../../shared/types.js" */
/** @import { Pages } from "./pages.js" */
import { pageAt } from "../../shared/pages.js";
import { inReadingOrder } from "../../shared/text.js";
import { align, lettersOf } from "./alignment.js";

/** @typedef {Place & {page: number, start: number, text: string}} Segment The part of a paragraph on one page. */

/** The `paragraph` of a section's heading. */
const HEADING = -1;
const LINE_END_HYPHEN = /^[-\u00ad\u2010]$/;
const SIGN = /[^\p{L}\p{N}\s]/u;

/** @implements {Anchoring} */
export class PdfAnchoring {
  /** @type {WeakMap<Text[], PlacedPage>} It forgets a page when pdf.js does. */
  #placed = new WeakMap();
  #byPage;
  #byPlace;
  #document;
  #pages;

  /** @param {TextDocument} document @param {Pages} pages */
  constructor(document, pages) {
    const segments = [...segmentsOf(document)];
    this.#byPage = Map.groupBy(segments, ({ page }) => page);
    this.#byPlace = Map.groupBy(segments, keyOf);
    this.#document = document;
    this.#pages = pages;
  }

  /** @param {Span} span */
  rangesOf(span) {
    const segments = this.#byPlace.get(keyOf(span)) ?? [];
    return segments
      .filter(({ start, text }) => start < span.end && span.start < start + text.length)
      .flatMap((segment) => this.#page(segment.page)?.rangesOf(segment, span) ?? []);
  }

  /** @param {Range} range */
  spanOf(range) {
    const [first, ...rest] = this.#pages.numbersUnder(range).flatMap((page) => this.#page(page)?.under(range) ?? []);
    return first ? { ...first, end: rest.findLast((other) => keyOf(other) === keyOf(first))?.end ?? first.end } : null;
  }

  /** Its page stands in for a place that is not drawn. @param {Place} place */
  startOf(place) {
    const places = place.paragraph === 0 ? [{ ...place, paragraph: HEADING }, place] : [place];
    const segments = places.flatMap((one) => this.#byPlace.get(keyOf(one))?.[0] ?? []);
    const starts = segments.flatMap((segment) => this.#page(segment.page)?.startOf(segment) ?? []);
    return starts[0] ?? this.#pages.element(segments[0]?.page ?? this.#numberAt({ ...place, start: 0, end: 0 }));
  }

  /** @param {Span} span */
  render(span) {
    return this.#pages.draw(this.#numberAt(span));
  }

  /** @param {Span} span */
  #numberAt(span) {
    return (pageAt(this.#document, span) ?? this.#document.pages?.[0])?.number ?? 1;
  }

  /** @param {number} number */
  #page(number) {
    const nodes = this.#pages.textNodes(number);
    if (nodes && !this.#placed.has(nodes))
      this.#placed.set(nodes, new PlacedPage(this.#byPage.get(number) ?? [], nodes));
    return nodes && this.#placed.get(nodes);
  }
}

/** One page's segments, aligned with its text layer. */
class PlacedPage {
  /** @type {Map<Segment, Range | undefined>} */
  #starts = new Map();
  #segments;
  #nodes;
  #own;
  #drawn;
  #places;

  /** @param {Segment[]} segments @param {Text[]} nodes */
  constructor(segments, nodes) {
    this.#segments = segments;
    this.#nodes = nodes;
    this.#own = lettersOf(segments.map(({ text }) => text));
    this.#drawn = lettersOf(nodes.map(({ data }) => data));
    this.#places = align(this.#own, this.#drawn.text);
  }

  /**
   * Returns a range for each line of a span. One range would also cover whatever the file draws in between.
   * @param {Segment} segment @param {{start: number, end: number}} span
   */
  rangesOf(segment, span) {
    const [own, drawn, places] = [this.#own, this.#drawn, this.#places];
    const source = this.#segments.indexOf(segment);
    const [start, end] = [span.start - segment.start, span.end - segment.start];
    /** @type {[number, number][]} the first and last letter of each */
    const lines = [];
    for (let letter = own.sources.indexOf(source); own.sources[letter] === source; letter++) {
      if (places[letter] < 0 || own.starts[letter] < start || own.ends[letter] > end) continue;
      const line = lines.at(-1);
      if (line && places[line[1]] + 1 === places[letter] && !this.#opensLine(places[letter])) line[1] = letter;
      else lines.push([letter, letter]);
    }
    return lines.map(([first, last], line) => {
      const [from, to] = [first, last].map((letter) => this.#nodes[drawn.sources[places[letter]]]);
      const before = [...segment.text.slice(Math.max(start, 0), own.starts[first])].reverse();
      const [opening, closing] = [drawn.starts[places[first]], drawn.ends[places[last]]];
      const range = new Range();
      range.setStart(from, opening - sharedSigns(before, [...from.data.slice(0, opening)].reverse()));
      range.setEnd(to, closing + sharedSigns(segment.text.slice(own.ends[last], end), to.data.slice(closing)));
      if (line < lines.length - 1 && LINE_END_HYPHEN.test(to.data.slice(closing))) range.setEnd(to, to.length);
      return range;
    });
  }

  /** Always the same range, since the section that was last chosen is known by it. @param {Segment} segment */
  startOf(segment) {
    if (!this.#starts.has(segment)) this.#starts.set(segment, this.rangesOf(segment, { start: 0, end: Infinity })[0]);
    return this.#starts.get(segment);
  }

  /** Returns the span of each placed letter that a range covers. @param {Range} range @returns {Span[]} */
  under(range) {
    const [own, drawn] = [this.#own, this.#drawn];
    return [...this.#places].flatMap((at, letter) => {
      const { section, paragraph, start } = this.#segments[own.sources[letter]];
      const node = this.#nodes[drawn.sources[at]];
      if (!node || paragraph === HEADING) return [];
      if (!range.isPointInRange(node, drawn.starts[at]) || !range.isPointInRange(node, drawn.ends[at])) return [];
      return { section, paragraph, start: start + own.starts[letter], end: start + own.ends[letter] };
    });
  }

  /** Whether a line ends before one of the page's letters. pdf.js puts a `br` there. @param {number} at */
  #opensLine(at) {
    const [previous, node] = [at - 1, at].map((letter) => this.#nodes[this.#drawn.sources[letter]]);
    if (previous === node) return false;
    const between = new Range();
    between.setStartAfter(previous);
    between.setEndBefore(node);
    return between.cloneContents().querySelector("br") !== null;
  }
}

/**
 * Counts the signs with which two texts both begin, such as a closing bracket or the "++" of "C++".
 * @param {ArrayLike<string>} a @param {ArrayLike<string>} b
 */
function sharedSigns(a, b) {
  let count = 0;
  while (count < a.length && a[count] === b[count] && SIGN.test(a[count])) count++;
  return count;
}

/** @param {Place} place */
function keyOf({ section, paragraph }) {
  return `${section} ${paragraph}`;
}

/** Cuts a document's headings and paragraphs where its pages begin. @param {TextDocument} document @returns {Generator<Segment>} */
function* segmentsOf({ title, sections, pages = [] }) {
  let [page, next] = [pages[0]?.number ?? 1, 0];
  /** @param {Place} place @param {number} start */
  const turnsBy = (place, start) => next < pages.length && inReadingOrder(pages[next], { ...place, start }) <= 0;
  for (const [section, { heading, paragraphs }] of sections.entries()) {
    while (turnsBy({ section, paragraph: 0 }, 0)) page = pages[next++].number;
    const name = section === 0 ? heading || title : heading;
    if (name) yield { section, paragraph: HEADING, page, start: 0, text: name };
    for (const [paragraph, text] of paragraphs.entries()) {
      const place = { section, paragraph };
      for (let start = 0; start < text.length; ) {
        while (turnsBy(place, start)) page = pages[next++].number;
        const end = turnsBy(place, text.length) ? pages[next].start : text.length;
        yield { ...place, page, start, text: text.slice(start, end) };
        start = end;
      }
    }
  }
}
