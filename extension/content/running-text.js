// Converts between a document's spans and quotations of its running text. A quotation may cross paragraphs.

/** @import { Quotation } from "../shared/notebook.js" */
/** @import { Span, TextDocument } from "../shared/types.js" */
import { findQuotation, quotationAt } from "./quotations.js";

/** @type {WeakMap<TextDocument, RunningText>} */
const texts = new WeakMap();

/** @param {TextDocument} document */
export function runningTextOf(document) {
  const text = texts.get(document) ?? new RunningText(document);
  texts.set(document, text);
  return text;
}

/** A document's paragraphs as one string, a line each. */
class RunningText {
  #text = "";
  /** @type {Span[]} each paragraph, with its offsets in the whole */
  #paragraphs = [];
  /** @type {Map<string, Span[]>} */
  #found = new Map();

  /** @param {TextDocument} document */
  constructor({ sections }) {
    for (const [section, { paragraphs }] of sections.entries()) {
      for (const [paragraph, words] of paragraphs.entries()) {
        const start = this.#text.length;
        this.#paragraphs.push({ section, paragraph, start, end: start + words.length });
        this.#text += `${words}\n`;
      }
    }
  }

  /** Quotes from the start of one span to the end of another, less outer spaces. @param {Span} first @param {Span} last */
  quote(first, last) {
    const [start, end] = [this.#offsetOf(first) + first.start, this.#offsetOf(last) + last.end];
    const words = this.#text.slice(start, end);
    if (!words.trim()) return null;
    return quotationAt(this.#text, { start: end - words.trimStart().length, end: start + words.trimEnd().length });
  }

  /** @param {Quotation} quotation @returns {Span[]} one for each paragraph, or none if it is not found */
  find(quotation) {
    const key = JSON.stringify(quotation, ["exact", "prefix", "suffix"]);
    const spans = this.#found.get(key) ?? this.#spansIn(findQuotation(this.#text, quotation));
    this.#found.set(key, spans);
    return spans;
  }

  /** @param {import("./quotations.js").Extent | null} extent */
  #spansIn(extent) {
    if (!extent) return [];
    return this.#paragraphs
      .filter(({ start, end }) => start < extent.end && extent.start < end)
      .map(({ start, end, ...place }) => ({
        ...place,
        start: Math.max(extent.start - start, 0),
        end: Math.min(extent.end, end) - start,
      }));
  }

  /** @param {Span} span */
  #offsetOf({ section, paragraph }) {
    return this.#paragraphs.find((other) => other.section === section && other.paragraph === paragraph)?.start ?? 0;
  }
}
