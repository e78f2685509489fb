// Detects changes to the page's visible text, including single-page navigation.

/** A clock or a counter changes less text than this, and is not worth reading the page again. */
const NOTABLE_CHARACTERS = 40;
const SETTLE_MS = 600;
/** For this long after the address changes, the smallest change may be the new view. */
const ROUTING_MS = 10_000;
/** The pause after a check is this many times its duration, which caps the cost on pages that restyle constantly. */
const REST_PER_CHECK = 100;
/** Style sheets can swap views on these, with no mutation. */
const RESTYLING_EVENTS = ["hashchange", "change", "transitionend", "animationend"];

/**
 * Calls `reread` a moment after the page's text may have changed.
 * @param {(hasMoved: boolean) => void} reread is told whether the address had just changed
 * @param {() => boolean} reanchor called before the next frame; returns whether highlighted text was affected
 * @param {AbortSignal} signal
 * @returns {(root: ShadowRoot) => void} adds a shadow root to the watch
 */
export function watchPage(reread, reanchor, signal) {
  let timer = 0;
  let address = location.href;
  let routingUntil = 0;
  const isRouting = () => {
    if (location.href !== address) routingUntil = performance.now() + ROUTING_MS;
    address = location.href;
    return performance.now() < routingUntil;
  };
  const rereadNow = () => reread(isRouting());
  const rereadSoon = () => {
    timer ||= setTimeout(() => {
      timer = 0;
      rereadNow();
    }, SETTLE_MS);
  };
  /** @type {Set<ShadowRoot>} */
  const shadowRoots = new Set();
  const checkSoon = shownTextCheck(shadowRoots, rereadNow, signal);
  for (const name of RESTYLING_EVENTS) addEventListener(name, checkSoon, { capture: true, passive: true, signal });

  const mutations = new MutationObserver((records) => {
    const edits = records.filter((record) => record.type !== "attributes");
    if (edits.length < records.length) checkSoon();
    if (edits.length === 0) return;
    if (reanchor() || isRouting() || (!timer && edits.some(isNotable))) rereadSoon();
  });
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  mutations.observe(document, everything);

  // A style sheet that arrives late, or a narrower window, can reveal text, which makes the page longer.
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
  return (root) => {
    shadowRoots.add(root);
    mutations.observe(root, everything);
  };
}

/**
 * Makes a throttled check of whether the visible text has changed. Any attribute can hide or show text, but few do, and
 * comparing `innerText` is far faster than reading the page.
 * @param {Set<ShadowRoot>} shadowRoots @param {() => void} onChange @param {AbortSignal} signal
 * @returns {() => void} asks for a check
 */
function shownTextCheck(shadowRoots, onChange, signal) {
  /** @type {string | null} */
  let shown = null;
  let timer = 0;
  let rest = SETTLE_MS;
  const check = () => {
    timer = 0;
    const started = performance.now();
    for (const root of shadowRoots) if (!root.isConnected) shadowRoots.delete(root);
    const before = shown;
    shown = [document.body, ...[...shadowRoots].flatMap((root) => [...root.children])].map(shownText).join();
    rest = Math.min(ROUTING_MS, Math.max(SETTLE_MS, (performance.now() - started) * REST_PER_CHECK));
    if (shown !== before) onChange();
  };
  signal.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    timer ||= setTimeout(check, rest);
  };
}

/**
 * Returns an element's visible text without digits, so that a ticking clock is not a change.
 * @param {Element | null} element
 */
function shownText(element) {
  if (!(element instanceof HTMLElement)) return "";
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
  return `${element.checkVisibility()} ${element.innerText.replace(/\d+/g, "")}`;
}

/** Whether a mutation changes the title or enough text to read the page again. @param {MutationRecord} record */
function isNotable(record) {
  const element = record.target instanceof Element ? record.target : record.target.parentElement;
  if (element?.closest("h1")) return true;
  const nodes = record.type === "childList" ? [...record.addedNodes, ...record.removedNodes] : [record.target];
  return nodes.some((node) => (node.textContent?.length ?? 0) >= NOTABLE_CHARACTERS || isComponent(node));
}

/** Whether a node has a shadow root, whose text `textContent` does not include. @param {Node} node */
function isComponent(node) {
  return node instanceof Element && node.shadowRoot !== null;
}
