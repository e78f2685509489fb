// Injects highlights.css piecemeal when Skimlight starts after the page has loaded. Adding the whole sheet then would
// make Chrome restyle the page in one long task, so rules are added for one kind of block at a time.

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
 * Makes sure that a family of highlight rules applies around a node.
 * @param {Node} node holds text that is about to be highlighted
 * @param {string} family the highlight names' prefix after "skimlight-". Only its rules are added, to save time
 */
export function injectStylesFor(node, family) {
  // The reading view links the sheet itself.
  if (location.protocol.endsWith("-extension:")) return;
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

/**
 * Splits a selector that matches many blocks into `:nth-of-type` selectors that together match the same ones.
 * @param {string} selector
 */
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

/**
 * Returns a selector for a block's path of tags. Classes and positions are left out because pages change them.
 * @param {Element} block
 */
function kindOf(block) {
  const tags = [];
  for (let box = block; box.parentElement; box = box.parentElement) tags.push(CSS.escape(box.localName));
  return [":root", ...tags.reverse()].join(" > ");
}
