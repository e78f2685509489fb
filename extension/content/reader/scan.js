// Walks the DOM once and cuts the visible text into blocks (paragraphs), grouped in boxes (block-level elements).

import { headingLevel, isExaminable, picturedCharacter, roleOf, shownChildren } from "./elements.js";
import { EmphasisRuns, emphasisIn, PLAIN } from "./emphasis.js";
import { formulaText, HOLE } from "./formulas.js";
import { headsABox } from "./notes.js";
import { ParagraphBuilder } from "./paragraph-builder.js";
import { endsSentence } from "./prose.js";

/**
 * A block-level element. It holds `blocks.slice(first, end)`.
 * @typedef {object} Box
 * @property {Element} element
 * @property {string} tag
 * @property {Box | null} parent
 * @property {number} first
 * @property {number} end
 */

/**
 * A paragraph, heading, list item or table cell.
 * @typedef {object} Block
 * @property {string} text
 * @property {import("../text-map.js").TextMap} map
 * @property {Box} box The innermost box, or the heading's own.
 * @property {number} level A heading's level, or 0.
 * @property {number} linked The share of the text that is inside links.
 * @property {boolean} bold Whether all of it is in `b` or `strong`.
 * @property {import("./emphasis.js").Run[]} emphasis
 * @property {boolean} [overTable] Whether a table comes straight after this heading.
 */

/**
 * @typedef {object} Scan
 * @property {Block[]} blocks In reading order.
 * @property {Box[]} boxes Those with text, children before parents; the last is the root.
 */

/**
 * What an element's text inherits.
 * @typedef {object} Context
 * @property {Box} box
 * @property {Box | null} heading
 * @property {boolean} inLink
 * @property {boolean} inBold
 * @property {import("./emphasis.js").Sources} emphasis
 * @property {boolean} inPre
 * @property {boolean} keepsNewlines
 * @property {boolean} visible
 */

/** @typedef {(element: Element) => import("./elements.js").Role | undefined} RoleOverride */

const TEXT_NODE = 3;
const ELEMENT_NODE = 1;
const LONGEST_STEP = 4000;
/** A longer line of preformatted text was not wrapped by its author. */
const WRAPPED_LINE_LENGTH = 120;
const LAST_HOLE = new RegExp(`(?:^| )${HOLE}([.,;]?)$`);

/**
 * @param {Element} root
 * @param {RoleOverride} [override] A platform's knowledge of its own markup.
 * @returns {import("./slices.js").Work<Scan>}
 */
export function* scan(root, override) {
  const view = root.ownerDocument.defaultView;
  // A page that hides itself whole is waiting for its fonts or scripts.
  const isPageHidden = view?.getComputedStyle(root).visibility === "hidden";
  const writer = new BlockWriter();
  /** @type {Box[]} */
  const boxes = [];
  const rootBox = { element: root, tag: root.localName, parent: null, first: 0, end: 0 };
  /** @type {Context} */
  const outermost = {
    box: rootBox,
    heading: null,
    inLink: false,
    inBold: false,
    emphasis: PLAIN,
    inPre: false,
    keepsNewlines: false,
    visible: true,
  };
  // A stack in place of recursion, and children listed up front: the page may change between slices.
  const isEditor = "isContentEditable" in root && root.isContentEditable;
  const stack = [{ context: outermost, children: isEditor ? [] : shownChildren(root).reverse(), opensBox: true }];

  for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
    const { context } = frame;
    const node = frame.children.pop();
    if (!node) {
      stack.pop();
      if (!frame.opensBox) continue;
      writer.endBlock(context);
      context.box.end = writer.blocks.length;
      if (context.box.end > context.box.first || context.box === rootBox) boxes.push(context.box);
    } else if (node.nodeType === TEXT_NODE) {
      if (context.visible || isPageHidden) yield* writer.addText(/** @type {Text} */ (node), context);
    } else if (node.nodeType === ELEMENT_NODE) {
      const element = /** @type {Element} */ (node);
      const style = view?.getComputedStyle(element);
      const role = isExaminable(element) ? (override?.(element) ?? roleOf(element, style)) : "omit-block";
      if (role === "block" || role === "inline") {
        const opensBox = role === "block" && !context.heading;
        if (opensBox) writer.endBlock(context);
        else if (role === "block") writer.addLineBreak(context);
        if (element.localName === "table") writer.startTable();
        const inner = enter(context, element, style, opensBox ? writer.blocks.length : null);
        stack.push({ context: inner, children: shownChildren(element).reverse(), opensBox });
      } else if (role === "line-break") writer.addLineBreak(context);
      else if (role === "formula") writer.addFormula(element, context);
      else if (role === "character") writer.addUnmapped(picturedCharacter(element), context);
      else if (role === "omit-block") writer.endBlock(context);
      else writer.omit();
      yield;
    }
  }
  return { blocks: writer.blocks, boxes };
}

/**
 * Returns the context that an element's children inherit.
 * @param {Context} outer
 * @param {Element} element
 * @param {CSSStyleDeclaration | undefined} style
 * @param {number | null} first The index of the next block, if the element opens a box.
 * @returns {Context}
 */
function enter(outer, element, style, first) {
  const tag = element.localName;
  const box = first === null ? outer.box : { element, tag, parent: outer.box, first, end: first };
  const inPre = outer.inPre || tag === "pre";
  return {
    box,
    heading: outer.heading ?? (first !== null && isHeading(element) ? box : null),
    inLink: outer.inLink || (tag === "a" && isLink(element, outer.heading !== null)),
    inBold: outer.inBold || tag === "b" || tag === "strong",
    emphasis: emphasisIn(outer.emphasis, element, style),
    inPre,
    keepsNewlines: inPre || (tag !== "code" && /^(?:pre|break-spaces)/.test(style?.whiteSpace ?? "")),
    visible: !/^(?:hidden|collapse)$/.test(style?.visibility ?? ""),
  };
}

/**
 * Whether an anchor counts as a link. A heading's link to itself does not, or the heading would look like a teaser.
 * @param {Element} anchor
 * @param {boolean} inHeading
 */
function isLink(anchor, inHeading) {
  const href = anchor.getAttribute("href");
  return href !== null && !(href.includes("#") && (inHeading || anchor.querySelector("h2, h3, h4")));
}

/**
 * Whether an element is a section's heading, of plausible length. An unclosed heading tag swallows what follows it.
 * @param {Element} element
 */
function isHeading(element) {
  if (headingLevel(element) === 0 || headsABox(element)) return false;
  return (element.textContent ?? "").replace(/\s+/g, " ").length < 400;
}

/** Decides where one block ends and the next begins. */
class BlockWriter {
  /** @type {Block[]} */
  blocks = [];
  #paragraph = new ParagraphBuilder();
  #emphasis = new EmphasisRuns();
  /** @type {import("./emphasis.js").Run[]} */
  #formulas = [];
  #linkedLength = 0;
  #bold = true;
  #lineBreaks = 0;
  #lineStart = 0;
  #hasFormula = false;
  #hasWords = false;
  /** The punctuation after a hole that ended the last block, or null if none did. @type {string | null} */
  #afterHole = null;

  /**
   * @param {Text} node
   * @param {Context} context
   * @returns {import("./slices.js").Work<void>}
   */
  *addText(node, context) {
    const data = node.data;
    for (let from = 0; from < data.length; ) {
      const step = data.slice(from, from + LONGEST_STEP);
      const newline = context.keepsNewlines ? step.indexOf("\n") : -1;
      const line = newline < 0 ? step : step.slice(0, newline + 1);
      if (/\S/.test(line)) this.#settleLineBreaks(line.trimStart(), context);
      if (/\S/.test(line)) this.#resumeSentence(line.trimStart(), context);
      this.#hasWords ||= /\p{L}/u.test(line);
      const added = this.#paragraph.addText(node, data, from, from + line.length);
      const { length } = this.#paragraph.text;
      if (added > 0) this.#emphasis.add(context.emphasis, length - added, length);
      if (context.inLink) this.#linkedLength += added;
      if (added > 0 && !context.inBold) this.#bold = false;
      if (newline >= 0) this.addLineBreak(context);
      from += line.length;
      yield;
    }
  }

  /** @param {Context} context */
  addLineBreak(context) {
    this.#paragraph.addSpace();
    if (!context.heading) this.#lineBreaks += 1;
  }

  /** @param {Element} element @param {Context} context */
  addFormula(element, context) {
    const text = formulaText(element);
    const isBlock = !context.heading && element.matches("div, p, table");
    if (isBlock) this.endBlock(context);
    if (text.startsWith(HOLE)) this.#paragraph.addHole(text);
    else {
      this.addUnmapped(text, context);
      const end = this.#paragraph.text.length;
      this.#formulas.push({ start: end - text.length, end, kind: "formula" });
    }
    this.#paragraph.omit();
    this.#hasFormula = true;
    if (isBlock) this.endBlock(context);
  }

  /** @param {string} text @param {Context} context */
  addUnmapped(text, context) {
    this.#settleLineBreaks(text, context);
    this.#resumeSentence(text, context);
    this.#paragraph.addUnmapped(text);
  }

  startTable() {
    const last = this.blocks.at(-1);
    if (last?.level) last.overTable = true;
  }

  omit() {
    this.#paragraph.omit();
  }

  /** @param {Context} context */
  endBlock({ box, heading }) {
    const { text, pieces } = this.#paragraph;
    if (this.#hasFormula && !this.#hasWords && !heading) this.#interruptSentence(/[.,;]?$/.exec(text)?.[0] ?? "");
    else if (/[\p{L}\p{N}]/u.test(text)) {
      if (this.#hasWords) this.#afterHole = LAST_HOLE.exec(text.slice(-3))?.[1] ?? null;
      const level = heading ? headingLevel(heading.element) : 0;
      this.blocks.push({
        text,
        map: pieces,
        box,
        level,
        linked: Math.min(1, this.#linkedLength / text.length),
        bold: this.#bold,
        emphasis: [...this.#emphasis.within(text), ...this.#formulas],
      });
    }
    this.#paragraph = new ParagraphBuilder();
    this.#emphasis = new EmphasisRuns();
    this.#formulas = [];
    this.#linkedLength = this.#lineBreaks = this.#lineStart = 0;
    this.#bold = true;
    this.#hasFormula = this.#hasWords = false;
  }

  /**
   * Puts a hole at the end of the sentence that leads to a formula which stands alone, however short it is.
   * @param {string} punctuation What ended the formula.
   */
  #interruptSentence(punctuation) {
    const last = this.blocks.at(-1);
    if (last && !last.level && (/[:：;…]$/.test(last.text) || !endsSentence(last.text))) {
      last.text = `${last.text.replace(LAST_HOLE, "")} ${HOLE}${punctuation}`;
    }
    this.#afterHole = punctuation;
  }

  /**
   * Opens a paragraph with a hole if its sentence goes on from one.
   * @param {string} next
   * @param {Context} context
   */
  #resumeSentence(next, context) {
    if (this.#afterHole === null || this.#paragraph.text || context.heading) return;
    if (this.#afterHole === "," || /^\p{Ll}/u.test(next)) this.#paragraph.addHole(HOLE);
  }

  /**
   * Ends the paragraph after a blank line, or after a single line break unless the sentence continues.
   * @param {string} next The text after the breaks.
   * @param {Context} context
   */
  #settleLineBreaks(next, context) {
    if (this.#lineBreaks === 0) return;
    const { length } = this.#paragraph.text;
    const wrapped = context.inPre && length - this.#lineStart < WRAPPED_LINE_LENGTH && !/^[-*•] /.test(next);
    if (this.#lineBreaks > 1 || !(wrapped || /^\p{Ll}/u.test(next))) this.endBlock(context);
    this.#lineBreaks = 0;
    this.#lineStart = this.#paragraph.text.length;
  }
}
