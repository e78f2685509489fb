// Gets highlights.css to the text that needs it. Where Skimlight starts with the page, the sheet is there already. Added
// later, it has Chrome restyle the whole page in one long task, so it is added for one kind of block at a time.

/** A page that needs more than this is styled whole after all. */
const MOST_SHEETS = 40;
/** A long article's paragraphs are all of one kind, and too many for one task. */
const BLOCKS_AT_ONCE = 40;
const MOST_PARTS = 4;

/** @type {Set<string>} */
const styled = new Set();
let lastStyling = Promise.resolve();
let shadowRootsStyled = false;

/**
 * @param {Node} node holds text that is about to be highlighted
 * @param {string} family how the highlight's name goes on after "skimlight-": each rule costs time in every block
 */
export function styleAround(node, family) {
  const isInShadow = node.getRootNode() !== document || (node instanceof Element && node.shadowRoot !== null);
  if (isInShadow && !shadowRootsStyled) {
    shadowRootsStyled = true;
    chrome.runtime.sendMessage({ type: "style-shadow-roots" }).catch(() => {});
  }
  if (!("skimlightUnstyled" in globalThis) || styled.has(`${family} :root`)) return;
  const block = isInShadow || styled.size >= MOST_SHEETS ? null : blockAround(node);
  const selector = block ? kindOf(block) : ":root";
  if (styled.has(`${family} ${selector}`)) return;
  styled.add(`${family} ${selector}`);
  lastStyling = lastStyling.then(async () => {
    for (const part of partsOf(selector)) {
      await chrome.runtime.sendMessage({ type: "style-text", selector: part, family }).catch(() => {});
      await new Promise(requestAnimationFrame);
    }
  });
}

/** Selectors that between them match the same blocks, wherever those move. @param {string} selector */
function partsOf(selector) {
  const count = Math.min(Math.ceil(document.querySelectorAll(selector).length / BLOCKS_AT_ONCE), MOST_PARTS);
  return count > 1 ? Array.from({ length: count }, (_, n) => `${selector}:nth-of-type(${count}n + ${n})`) : [selector];
}

/** @param {Node} node */
function blockAround(node) {
  let block = node instanceof Element ? node : node.parentElement;
  while (block && getComputedStyle(block).display === "inline") block = block.parentElement;
  return block;
}

/** Tags alone, since classes and places among siblings change while the text stays. @param {Element} block */
function kindOf(block) {
  const tags = [];
  for (let box = block; box.parentElement; box = box.parentElement) tags.push(CSS.escape(box.localName));
  return [":root", ...tags.reverse()].join(" > ");
}
