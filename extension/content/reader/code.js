/** Tells code from prose, which may both stand in `pre`. */

const CODE_CLASS = /(?:^|[\s_-])(?:code|codeblock|highlight|hljs|prettyprint|sourceCode|syntax|brush:|lang(?:uage)?-)/i;
const LISTING_CLASS = /(?:^|\s)(?:code-?block|syntaxhighlighter|gist|ltx_listing|blob-code)(?:\s|$)/i;
const PLAIN_WORD = /^[("'“‘]?\p{L}[\p{L}\p{M}'’-]*[)"'”’]?[.,;:!?]?["”]?$/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const SAMPLE_LENGTH = 6000;

/**
 * @param {Element} element
 * @param {string} classes
 * @param {boolean} isBlock
 */
export function isCodeBlock(element, classes, isBlock) {
  const tag = element.localName;
  if (tag === "code") return isBlock || element.querySelector("br") !== null;
  if (tag !== "pre") return isBlock && LISTING_CLASS.test(classes);
  const parent = element.parentElement;
  if (parent?.localName === "body" && parent.childElementCount === 1) return false; // A plain text file.
  if (CODE_CLASS.test(`${classes} ${parent?.getAttribute("class") ?? ""}`)) return true;
  if (element.querySelector(":scope > code:only-child")) return true;
  return !readsAsProse((element.textContent ?? "").slice(0, SAMPLE_LENGTH));
}

/**
 * Prose is mostly plain words, and has sentences.
 * @param {string} text
 */
function readsAsProse(text) {
  if ((text.match(UNSPACED_SCRIPT)?.length ?? 0) > text.length / 2) return true;
  const tokens = text.split(/\s+/).filter((token) => /[\p{L}{}=;]/u.test(token));
  const plain = tokens.filter((token) => PLAIN_WORD.test(token)).length;
  return plain >= 8 && plain >= 0.7 * tokens.length && /\p{L}[.!?,](?:\s|$)/u.test(text);
}
