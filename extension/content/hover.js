// Opens a highlight's card when the pointer rests on it, and closes it when the pointer leaves.

/** @import { PlacedMark } from "./page-run.js" */
/** @import { Card } from "./card.js" */

const OPEN_MS = 350;
/** On a link, the site's own preview gets time to appear first. */
const OPEN_ON_LINK_MS = 1100;
/** Long enough to move from the term into the card. */
const CLOSE_MS = 300;
/** Wikipedia's page previews and reference previews, and its older navigation pop-ups. */
const SITE_PREVIEWS = ".mwe-popups, .navpopup, .rt-tooltip";
const IN_CARD = Symbol();

/**
 * @param {() => PlacedMark[]} marks @param {Card} card
 * @param {(mark: PlacedMark, line: DOMRect) => void} open @param {AbortSignal} signal
 */
export function watchHover(marks, card, open, signal) {
  /** @type {string | typeof IN_CARD | null} the term under the pointer */
  let hovered = null;
  let timer = 0;

  /** @param {ReturnType<typeof markUnder>} hit */
  const moveTo = (hit) => {
    if ((hit?.mark.key ?? null) === hovered) return;
    hovered = hit?.mark.key ?? null;
    clearTimeout(timer);
    if (!hit) {
      timer = setTimeout(() => card.isPinned || card.close(), CLOSE_MS);
    } else if (card.key !== hovered) {
      const onLink = hit.mark.ranges[0].startContainer.parentElement?.closest("a[href]");
      timer = setTimeout(() => hasSitePreview() || open(hit.mark, hit.line), onLink ? OPEN_ON_LINK_MS : OPEN_MS);
    }
  };

  /** @param {PointerEvent} event */
  const onMove = (event) => {
    if (!event.isTrusted) return;
    if (card.contains(event)) {
      hovered = IN_CARD;
      clearTimeout(timer);
    } else {
      // A pressed button means that the user is selecting text.
      moveTo(event.buttons ? null : markUnder(event, marks()));
    }
  };
  const options = { capture: true, passive: true, signal };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerdown", (event) => card.contains(event) || clearTimeout(timer), options);
  addEventListener("scroll", () => moveTo(null), options);
  document.documentElement.addEventListener("pointerleave", () => moveTo(null), { signal });

  // On a slow connection the site's preview comes after the card, which then gives way.
  const previews = new MutationObserver(() => card.key && hasSitePreview() && card.close());
  if (document.body) previews.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => {
    previews.disconnect();
    clearTimeout(timer);
  });
}

function hasSitePreview() {
  return [...document.querySelectorAll(SITE_PREVIEWS)].some((preview) => preview.checkVisibility());
}

/**
 * Hit-tests the marks, and returns the one under the pointer with its line's rectangle.
 * @param {PointerEvent} event @param {PlacedMark[]} marks
 */
function markUnder(event, marks) {
  const { clientX: x, clientY: y } = event;
  const inner = event.composedPath()[0];
  const target = inner instanceof HTMLSlotElement ? /** @type {ShadowRoot} */ (inner.getRootNode()).host : inner;
  if (!(target instanceof Element) || !hasOwnText(target)) return null;
  for (const mark of marks) {
    const lines = mark.ranges.flatMap((range) => (range.intersectsNode(target) ? [...range.getClientRects()] : []));
    const line = lines.find((box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
    if (line) return { mark, line };
  }
  return null;
}

/**
 * Whether an element directly holds text. This avoids hit-testing while the pointer is over a margin.
 * @param {Element} element
 */
function hasOwnText(element) {
  return [...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== "");
}
