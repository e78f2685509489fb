// Reads a formula's markup: MathML, KaTeX, MathJax, MediaWiki's, TeX, or a picture that has its TeX as `alt`.
// The server's `formulas.py` does the same.

import * as notation from "./notation.js";
import { texText } from "./tex.js";

const { LONGEST_FORMULA, NotLinearError, SEAM } = notation;

/** Stands, after a space, for a formula that was left out. A sentence that has one is never quoted. */
export const HOLE = "…";

const CLASS =
  /(?:^|\s)(?:katex(?:-display)?|MathJax\w*|math|texhtml|mwe-math-(?:element|fallback-image-\w+)|ltx_Math|ltx_equation\w*)(?:\s|$)/;
/** These classes also style the logos of TeX and LaTeX. */
const TEX_CLASS = /(?:^|\s)(?:la)?tex(?:\s|$)/;
const DISPLAY_CLASS = /(?:^|\s)(?:(?:katex-|MathJax\w*_)?[dD]isplay|mwe-math-element-block)(?:\s|$)/;
const DELIMITED = /^(?:\\[([]|\$\$?)(.*?)(?:\\[)\]]|\$\$?)$/s;
const PUNCTUATION = /(?<!\\|\\right|\.)([.,;])(?:[\s}$]|\\[)\],;]|\\end\{[\w*]+\})*$/;
const DESCRIPTION = /(?<![\\{A-Za-z])[A-Za-z][a-z]{3}/;
const SOURCES = "script, [encoding*=tex i], [alttext], [alt], [data-latex]";
const MOST_ELEMENTS = 100;
const ROW = /^(?:math|mrow|mstyle|mpadded|semantics)$/;
const HTML_ROW = /^(?:span|i|b|em|strong|var|a|sub|sup)$/;
const HTML_CLASS = /^(?:texhtml|mvar|nowrap|math|inline)$/;

/** @param {Element} element */
export function isFormula(element) {
  const tag = element.localName;
  if (tag === "script") return element.matches("[type^='math/tex']");
  const classes = element.getAttribute("class") ?? "";
  const isTex = TEX_CLASS.test(classes) && (tag === "img" || /[\\$]/.test(textOf(element)));
  const isMarked = tag === "math" || tag === "mjx-container" || CLASS.test(classes) || isTex;
  return isMarked && !element.querySelector("p, h1, h2, h3");
}

/**
 * Whether this is the preview or the source that MathJax 2 keeps beside a formula.
 * @param {Element} element @returns {boolean}
 */
export function isSecondCopy(element) {
  if (element.localName !== "script") return element.classList.contains("MathJax_Preview");
  const before = element.previousElementSibling;
  if (!before || (before !== element.previousSibling && element.previousSibling?.nodeValue?.trim())) return false;
  return before.localName !== "script" && isFormula(before) && !isSecondCopy(before);
}

/**
 * Returns a short inline formula as text. Any other is a hole, with the punctuation that ended it.
 * @param {Element} element
 */
export function formulaText(element) {
  const math = element.localName === "math" ? element : element.querySelector("math");
  const source = sourceOf(element, math);
  try {
    const text = isDisplayed(element, math, source) ? "" : notation.spaced(linear(element, math, source));
    if (text && [...text].length <= LONGEST_FORMULA) return text;
  } catch (error) {
    if (!(error instanceof NotLinearError)) throw error;
  }
  return HOLE + (PUNCTUATION.exec((source || textOf(math ?? element)).slice(-40))?.[1] ?? "");
}

/** @param {Element} element */
function textOf(element) {
  return (element.textContent ?? "").trim();
}

/** @param {Element} element @param {Element | null} math @param {string} source */
function isDisplayed(element, math, source) {
  return (
    element.matches("div, p, table, [type*='mode=display']") ||
    DISPLAY_CLASS.test(element.getAttribute("class") ?? "") ||
    (math ?? element).matches("[display=block], [display=true]") ||
    /^(?:\\\[|\$\$)/.test(source)
  );
}

/**
 * Returns the formula's TeX, or "". An `alt` or `alttext` that only describes the formula is no TeX.
 * @param {Element} element @param {Element | null} math
 */
function sourceOf(element, math) {
  const next = element.nextElementSibling;
  if (next?.localName === "script" && isSecondCopy(next)) return textOf(next);
  for (const inner of [element, ...element.querySelectorAll(SOURCES)]) {
    if (inner.matches("script, [encoding*=tex i]")) return textOf(inner);
    const alt = inner.getAttribute("alttext") || inner.getAttribute("alt") || "";
    const source = inner.getAttribute("data-latex") || (DESCRIPTION.test(alt) ? "" : alt);
    if (source) return source.trim();
  }
  const text = math ? "" : textOf(element);
  return /\\|^\$/.test(text) ? text : "";
}

/**
 * Prefers MathML, in which the author's own macros are already expanded.
 * @param {Element} element @param {Element | null} math @param {string} source
 */
function linear(element, math, source) {
  if ((math ?? element).querySelectorAll("*").length < MOST_ELEMENTS) {
    const text = math && mathml(math);
    if (text) return text;
    if (!source) return html(element);
  }
  return texText(DELIMITED.exec(source)?.[1] ?? source);
}

/** @param {Element} element @returns {string} */
function mathml(element) {
  const tag = element.localName;
  if (/^(?:annotation(?:-xml)?|mphantom)$/.test(tag)) return "";
  if (/^m(?:[ino]|text)$/.test(tag)) return token(element);
  const parts = [...element.children].map(mathml);
  if (ROW.test(tag)) return parts.join("");
  if (tag === "mspace") return ` ${parts.join("")}`;
  if (tag === "msqrt") return notation.root(parts.join(""));
  if (tag !== "mfenced") return stacked(element, parts);
  const inside = parts.join((element.getAttribute("separators") ?? ",").slice(0, 1));
  return (element.getAttribute("open") ?? "(") + inside + (element.getAttribute("close") ?? ")");
}

/** Writes a script, an accent or a fraction. @param {Element} element @param {string[]} parts */
function stacked(element, parts) {
  const [first, second, third] = parts;
  switch (`${element.localName} ${parts.length}`) {
    case "msup 2":
      return first + notation.raised(second);
    case "msub 2":
    case "munder 2":
      return first + notation.lowered(second);
    case "msubsup 3":
    case "munderover 3":
      return first + notation.lowered(second) + notation.raised(third);
    case "mover 2":
      return notation.accented(first, second);
    case "mfrac 2":
      if (!/^0[a-z]*$/.test(element.getAttribute("linethickness") ?? "")) return notation.fraction(first, second);
  }
  throw new NotLinearError();
}

/** @param {Element} element */
function token(element) {
  const text = (element.textContent ?? "").replace(/^[ \t\n]+|[ \t\n]+$/g, "");
  if (element.getAttribute("mathvariant") === "double-struck") return notation.doubleStruck(text);
  if (/^m[io]$/.test(element.localName) && /^\p{L}{2,}$/u.test(text)) return SEAM + text + SEAM;
  return text === "-" ? "−" : text;
}

/**
 * Reads a formula set in italics, `sub` and `sup`. Other classes stack their parts by style sheet.
 * @param {Element} element @returns {string}
 */
function html(element) {
  const tag = element.localName;
  if (!HTML_ROW.test(tag) || ![...element.classList].every((name) => HTML_CLASS.test(name))) throw new NotLinearError();
  const text = [...element.childNodes]
    .map((node) => (node instanceof Element ? html(node) : node instanceof Text ? node.data : ""))
    .join("");
  if (tag === "sup") return notation.raised(text);
  return tag === "sub" ? notation.lowered(text) : text;
}
