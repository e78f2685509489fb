// Recognises notes that interrupt a text: side notes inside a sentence, and boxes such as "Important" inside a section.

const SIDE_NOTE_CLASS =
  /(?:^|\s)(?:(?:side|margin|inline)[-_]?note(?:[-_]+(?:content|body|text|number|toggle))?|marginalia|margin-toggle|column-margin|ltx_note)(?:\s|$)/i;
const NOTE_CONTENT_CLASS = /note[-_]+content/;
const BOX_NAME =
  /(?:^|\s)(?:(?:doc-)?(?:note|notice|tip|hint|important|warning|caution|danger)|notecard|(?:theme-)?(?:admonition|callout|alert)(?:block)?)(?:\s|$)/i;
const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
const LONGEST_BOX = 2000;
const BOX_REACH = 3;

/**
 * Whether an element is a note that is written inside a sentence, but shown beside it.
 * @param {Element} element
 * @param {string} classes
 * @param {CSSStyleDeclaration | undefined} style
 */
export function isSideNote(element, classes, style) {
  const tag = element.localName;
  // Some wrap the note together with the words that it is about.
  if (SIDE_NOTE_CLASS.test(classes)) {
    return ![...element.children].some((child) => NOTE_CONTENT_CLASS.test(child.getAttribute("class") ?? ""));
  }
  if (tag !== "span" && tag !== "small") return tag === "d-footnote";
  if (element.matches("[role=note], .aside, .footnote")) return true;
  return style !== undefined && style.float !== "none" && isBesideText(element);
}

/**
 * Whether a floated element has its paragraph's text after it, and is no drop cap.
 * @param {Element} element
 */
function isBesideText({ textContent, nextSibling }) {
  return (textContent ?? "").trim().length > 3 && nextSibling?.nodeName === "#text" && !!nextSibling.nodeValue?.trim();
}

/**
 * Whether a heading is the title of a short note or warning, after which its section goes on.
 * @param {Element} heading
 */
export function headsABox(heading) {
  let box = heading.localName === "h1" ? null : heading.parentElement;
  for (let reach = BOX_REACH; box && reach > 0; box = box.parentElement, reach -= 1) {
    const names = `${box.getAttribute("class")} ${box.getAttribute("data-type")} ${box.getAttribute("role")}`;
    if (box.localName !== "aside" && !BOX_NAME.test(names)) continue;
    const isAlone = box.querySelectorAll(HEADINGS).length === 1;
    return isAlone && (box.textContent ?? "").replace(/\s+/g, " ").length < LONGEST_BOX;
  }
  return false;
}
