// Records the page's bold, italic, linked and defined words, which the server uses as evidence for highlights.

/** @typedef {Exclude<import("../../shared/types.js").Emphasis["kind"], "formula">} Kind */
/** @typedef {{start: number, end: number, kind: Kind | "formula"}} Run */
/** @typedef {Record<Kind, Element | null>} Sources For each kind, the outermost element that gives it to some text. */

/** @type {Kind[]} */
const KINDS = ["definition", "bold", "italic", "link"];
const BOLD_WEIGHT = 600;
/** A longer run is a phrase or a title, not a term. */
const LONGEST_RUN = 100;
/** A style that covers this share of a paragraph is the paragraph's own, and sets nothing apart. */
const WHOLE = 0.9;

/** @type {Sources} */
export const PLAIN = { definition: null, bold: null, italic: null, link: null };

/**
 * Returns the emphasis that applies inside an element, given the emphasis around it.
 * @param {Sources} outer
 * @param {Element} element
 * @param {CSSStyleDeclaration | undefined} style
 * @returns {Sources}
 */
export function emphasisIn(outer, element, style) {
  const tag = element.localName;
  const isBold = tag === "b" || tag === "strong" || Number(style?.fontWeight) >= BOLD_WEIGHT;
  const isItalic = tag === "i" || tag === "em" || style?.fontStyle === "italic";
  return {
    definition: outer.definition ?? (tag === "dfn" || tag === "dt" ? element : null),
    bold: isBold ? (outer.bold ?? element) : null,
    italic: isItalic ? (outer.italic ?? element) : null,
    link: outer.link ?? (tag === "a" && element.hasAttribute("href") ? element : null),
  };
}

/** Collects one paragraph's emphasised runs while the paragraph is built. */
export class EmphasisRuns {
  /** @type {Record<Kind, (Run & {source: Element})[]>} */
  #runs = { definition: [], bold: [], italic: [], link: [] };

  /**
   * @param {Sources} sources
   * @param {number} start
   * @param {number} end
   */
  add(sources, start, end) {
    for (const kind of KINDS) {
      const source = sources[kind];
      const last = this.#runs[kind].at(-1);
      if (last?.source === source) last.end = end;
      else if (source) this.#runs[kind].push({ start, end, kind, source });
    }
  }

  /**
   * Returns the runs that could be terms: short ones, in a style that does not cover the whole paragraph.
   * @param {string} text The finished paragraph.
   * @returns {Run[]}
   */
  within(text) {
    return KINDS.flatMap((kind) => {
      const runs = this.#runs[kind];
      const covered = runs.reduce((sum, { start, end }) => sum + end - start, 0);
      // A definition list's term is a paragraph of its own.
      if (kind !== "definition" && covered >= WHOLE * text.length) return [];
      return runs
        .map(({ start, end }) => ({
          start: start + Number(text[start] === " "),
          end: Math.min(end, text.length),
          kind,
        }))
        .filter(({ start, end }) => start < end && end - start <= LONGEST_RUN);
    });
  }
}
