// Classifies one element for text extraction: a block, inline text, a formula, or something to omit, such as code.

import { isFormula, isSecondCopy } from "./formulas.js";
import { isSideNote } from "./notes.js";

/** @typedef {"block" | "inline" | "line-break" | "formula" | "character" | "omit" | "omit-block"} Role */

/** @param {string} names */
const setOf = (names) => new Set(names.split(/\s+/));

const BLOCK_TAGS = setOf(`address article aside blockquote body caption center dd details dialog div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre
  section summary table tbody td tfoot th thead tr ul`);
const UNREAD_TAGS = setOf(`audio canvas datalist embed head iframe input link map meta meter noscript
  object option progress rp rt script select skimlight-card style svg template textarea title video`);
const UNREAD_ROLES = setOf(`textbox searchbox combobox listbox slider tooltip menu menubar toolbar
  doc-noteref doc-backlink doc-pagebreak`);

const FORM_PROPERTIES = ["getAttribute", "hasAttribute", "matches", "closest", "querySelector", "firstChild"];

const EDITOR_CLASS = /(?:^|\s)(?:CodeMirror|cm-editor|monaco-editor|ace_editor)(?:\s|$)/;
const SCREEN_READER_CLASS = /(?:^|[\s_-])(?:sr-only|visually-?hidden|screen-?reader(?:-text)?|off-?screen)(?:\s|$)/i;
const CITATION_CLASS = /(?:^|\s)(?:ltx_cite|footnote-?ref\w*|headerlink)(?:\s|$)/i;
const BRACKETED_MARK = /^\[\s*(?:\d[\d\s,–-]*|[a-z]|edit)\s*\]$/i;
const BARE_MARK = /^[\d\s,–()[\]*†‡-]+$/;
const ANCHOR_SIGN = /^(?:[#¶§↩↑ⓘ^🔗]|\ufe0e|\ufe0f)+$/u;
const CHARACTER = /^[\p{L}\p{N}×÷\u2190-\u2bff\u2e80-\u2fdf\u{1f000}-\u{1faff}]\p{M}?$/u;
const LINK_IN_HEADING = "[role=doc-backlink], .headerlink";
const HEADINGS = "h1, h2, h3, h4, h5, h6";
const FAR_OFF_SCREEN_PX = -999;

const CODE_CLASS = /(?:^|[\s_-])(?:code|codeblock|highlight|hljs|prettyprint|sourceCode|syntax|brush:|lang(?:uage)?-)/i;
const LISTING_CLASS = /(?:^|\s)(?:code-?block|syntaxhighlighter|gist|ltx_listing|blob-code)(?:\s|$)/i;
const PLAIN_WORD = /^[("'“‘]?\p{L}[\p{L}\p{M}'’-]*[)"'”’]?[.,;:!?]?["”]?$/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const SAMPLE_LENGTH = 6000;

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration | undefined} style Absent in a document that no window shows.
 * @returns {Role}
 */
export function roleOf(element, style) {
  const tag = element.localName;
  if (tag === "script" && isFormula(element) && !isSecondCopy(element)) return "formula";
  if (UNREAD_TAGS.has(tag)) return "omit";
  const classes = element.getAttribute("class") ?? "";
  const display = style?.display ?? "";
  if (display === "none" || isMarkedHidden(element, display)) return "omit";
  if (tag === "button") return standsInSentence(element) && /\p{L}{3}/u.test(shortText(element)) ? "inline" : "omit";
  if (tag === "br") return "line-break";
  if (isFormula(element)) return isSecondCopy(element) ? "omit" : "formula";
  if (isInvisible(classes, style) || isSideNote(element, classes, style)) return "omit";
  if (tag === "img") return picturedCharacter(element) ? "character" : "omit";

  const block = isBlock(element, tag, display, style);
  if (tag === "a" && element.matches(LINK_IN_HEADING) && isHeadingText(element)) return block ? "block" : "inline";
  if (isControl(element, classes) || isCodeBlock(element, classes, block)) return block ? "omit-block" : "omit";
  if (block) return "block";
  return isMark(element, tag, classes) ? "omit" : "inline";
}

/**
 * Returns the character that a picture stands for, or "". One that is only described gives "〓".
 * @param {Element} picture
 */
export function picturedCharacter(picture) {
  const alt = picture.getAttribute("alt")?.trim() ?? "";
  // A drop cap's text may have the letter too.
  const repeats = /^[A-Z]$/.test(alt) && picture.nextSibling?.textContent?.startsWith(alt);
  if (CHARACTER.test(alt)) return repeats ? "" : alt;
  if (!picture.matches("[class*=gaiji]")) return "";
  return alt && [...alt].length <= 4 ? alt : "〓";
}

/**
 * Whether a link holds its heading's words, as Sphinx's links back to the contents do.
 * @param {Element} link
 */
function isHeadingText(link) {
  const heading = link.closest(HEADINGS);
  if (!heading) return link.querySelector(HEADINGS) !== null;
  const [own, whole] = [link, heading].map(({ textContent }) => textContent?.match(/\p{L}/gu)?.length ?? 0);
  return own > 0 && (own === whole || link.matches("[role=doc-backlink]"));
}

/**
 * Whether an element's DOM properties are safe to use. A form's named fields can clobber them.
 * @param {Element} element
 */
export function isExaminable(element) {
  return (
    typeof element.localName === "string" &&
    (element.localName !== "form" || !FORM_PROPERTIES.some((name) => Object.hasOwn(element, name)))
  );
}

/**
 * The level of a heading, or 0 for any other element.
 * @param {Element} element
 */
export function headingLevel(element) {
  const tag = /^h([1-6])$/.exec(element.localName);
  if (tag) return Number(tag[1]);
  if (element.getAttribute("role") !== "heading") return 0;
  return Math.min(6, Math.max(1, Number.parseInt(element.getAttribute("aria-level") ?? "", 10) || 2));
}

/**
 * The nodes shown inside an element, through open shadow roots and slots.
 * @param {Element} element
 * @returns {Node[]}
 */
export function shownChildren(element) {
  const tag = element.localName;
  if (tag === "slot") {
    const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.() ?? [];
    if (assigned.length > 0) return [...assigned];
  }
  if (tag === "details" && !element.hasAttribute("open")) {
    const summary = element.querySelector(":scope > summary");
    return summary ? [summary] : [];
  }
  const children = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * @param {Element} element
 * @param {string} tag
 * @param {string} display
 * @param {CSSStyleDeclaration | undefined} style
 */
function isBlock(element, tag, display, style) {
  if (BLOCK_TAGS.has(tag)) return !(tag === "div" && display.startsWith("inline") && isPhrase(element));
  if (!display || /^(?:inline|contents|ruby)/.test(display)) return false;
  const isDropCap = style?.float !== "none" && shortText(element).length <= 2;
  return !isDropCap;
}

/**
 * @param {Element} element
 * @param {string} display
 */
function isMarkedHidden(element, display) {
  const hidden = element.getAttribute("hidden");
  return hidden === "until-found" || (hidden !== null && !display);
}

/**
 * Whether a button has text on both sides, as a glossary term does. It is then part of the sentence.
 * @param {Element} element
 */
function standsInSentence({ previousSibling, nextSibling }) {
  return [previousSibling, nextSibling].every((node) => node?.nodeName === "#text" && node.nodeValue?.trim());
}

/** @param {Element} element */
function isPhrase(element) {
  return !element.querySelector("div, p, li, br");
}

/**
 * @param {string} classes
 * @param {CSSStyleDeclaration | undefined} style
 */
function isInvisible(classes, style) {
  if (SCREEN_READER_CLASS.test(classes)) return true;
  if (style?.position !== "absolute") return false;
  return (
    /^rect\((?:[01]px,? ?){4}\)$/.test(style.clip) ||
    /^inset\((?:50|100)%\)$/.test(style.clipPath) ||
    Number.parseFloat(style.left) < FAR_OFF_SCREEN_PX
  );
}

/**
 * @param {Element} element
 * @param {string} classes
 */
function isControl(element, classes) {
  const editable = element.getAttribute("contenteditable");
  return (
    (editable !== null && editable !== "false") ||
    UNREAD_ROLES.has(element.getAttribute("role") ?? "") ||
    EDITOR_CLASS.test(classes)
  );
}

/**
 * Whether an element is a citation mark, a footnote number, an edit link or a heading's anchor.
 * @param {Element} element
 * @param {string} tag
 * @param {string} classes
 */
function isMark(element, tag, classes) {
  if (CITATION_CLASS.test(classes)) return true;
  if (tag !== "a" && tag !== "sup") return false;
  const text = shortText(element);
  if (BRACKETED_MARK.test(text) || ANCHOR_SIGN.test(text)) return true;
  if (!BARE_MARK.test(text)) return false;
  // A raised number is an exponent unless it is also a link.
  if (element.querySelector(tag === "a" ? "sup" : "a")) return true;
  return element.matches("a[href*='#']") && standsInBrackets(element);
}

/**
 * Whether this is one of the numbers in "[3, 4]".
 * @param {Element} element
 */
function standsInBrackets(element) {
  let before = "";
  for (let node = element.previousSibling; node && /^[\d\s,;–-]{0,80}$/.test(before); node = node.previousSibling) {
    before = node.textContent + before;
  }
  return /\[[\d\s,;–-]*$/.test(before);
}

/** @param {Element} element */
function shortText(element) {
  return (element.textContent ?? "").trim().slice(0, 40);
}

/**
 * Whether an element is a code listing. A `pre` may hold either code or prose.
 * @param {Element} element
 * @param {string} classes
 * @param {boolean} isBlock
 */
function isCodeBlock(element, classes, isBlock) {
  const tag = element.localName;
  if (tag === "code") return isBlock || element.querySelector("br") !== null;
  if (tag !== "pre") return isBlock && LISTING_CLASS.test(classes);
  const parent = element.parentElement;
  if (parent?.localName === "body" && parent.childElementCount === 1) return false; // A plain text file.
  if (CODE_CLASS.test(`${classes} ${parent?.getAttribute("class") ?? ""}`)) return true;
  if (element.querySelector(":scope > code:only-child")) return true;
  return !readsAsProse((element.textContent ?? "").slice(0, SAMPLE_LENGTH));
}

/** Whether a text is mostly plain words and has sentence punctuation. @param {string} text */
function readsAsProse(text) {
  if ((text.match(UNSPACED_SCRIPT)?.length ?? 0) > text.length / 2) return true;
  const tokens = text.split(/\s+/).filter((token) => /[\p{L}{}=;]/u.test(token));
  const plain = tokens.filter((token) => PLAIN_WORD.test(token)).length;
  return plain >= 8 && plain >= 0.7 * tokens.length && /\p{L}[.!?,](?:\s|$)/u.test(text);
}
