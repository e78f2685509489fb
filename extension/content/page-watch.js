/** A clock or a counter changes less text than this, and is not worth reading the page again. */
const NOTABLE_CHARACTERS = 40;
const SETTLE_MS = 600;

/**
 * Calls `reread` a moment after the page's text may have changed.
 * @param {() => void} reread
 * @param {() => boolean} mend called before the next frame; returns whether highlighted text was affected
 * @param {AbortSignal} signal
 * @returns {(root: ShadowRoot) => void} adds a shadow root to the watch
 */
export function watchPage(reread, mend, signal) {
  let timer = 0;
  const rereadSoon = () => {
    timer ||= setTimeout(() => {
      timer = 0;
      reread();
    }, SETTLE_MS);
  };
  const mutations = new MutationObserver((records) => {
    if (mend() || (!timer && records.some(isNotable))) rereadSoon();
  });
  /** @param {Node} root */
  const watch = (root) =>
    mutations.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["hidden", "open"],
    });
  watch(document);

  // Text that a style change reveals makes no mutation that we watch, but it makes the page longer.
  let height = 0;
  const resizes = new ResizeObserver(([{ contentRect }]) => {
    if (height && contentRect.height !== height) rereadSoon();
    height = contentRect.height;
  });
  resizes.observe(document.body ?? document.documentElement);

  signal.addEventListener("abort", () => {
    mutations.disconnect();
    resizes.disconnect();
    clearTimeout(timer);
  });
  return watch;
}

/** @param {MutationRecord} record */
function isNotable(record) {
  if (record.type === "attributes") return true;
  const nodes = record.type === "childList" ? [...record.addedNodes, ...record.removedNodes] : [record.target];
  return nodes.some((node) => (node.textContent?.length ?? 0) >= NOTABLE_CHARACTERS || isComponent(node));
}

/** A component's text is in its shadow root, where `textContent` does not look. @param {Node} node */
function isComponent(node) {
  // Skimlight's own card is the one component outside the body.
  return node instanceof Element && node.shadowRoot !== null && node.localName !== "skimlight-card";
}
