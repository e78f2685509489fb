// Scrolls to text, and tracks which section is in view. Heights are fractions of the window's height.

import { injectStylesFor } from "./css-injection.js";

/** The section that crosses this line is the one being read. */
const READING_LINE = 0.3;
const TEXT_HEIGHT = 0.28;
/** Low enough to clear a sticky header. */
const HEADING_HEIGHT = 0.14;
const FLASH_MS = 4000;
const STILL_PX = 8;
const FOLDED = "[hidden=until-found]";

let flashTimer = 0;
/** @type {{start: Element | Range, top: number} | null} */
let chosen = null;

/** @type {Element | null} */
let frame = null;

/** Has the reading line measured in a scrolling box in place of the window, while it is on the page. @param {Element} box */
export function readWithin(box) {
  frame = box;
}

/** Scrolls to some text and makes it stand out for a moment. @param {Range[]} ranges */
export function revealText(ranges) {
  if (ranges.length === 0) return;
  revealStart(ranges[0], false);
  injectStylesFor(ranges[0].commonAncestorContainer, "current");
  const flash = new Highlight();
  for (const range of ranges) flash.add(range);
  flash.priority = 1;
  CSS.highlights.set("skimlight-current", flash);
  clearTimeout(flashTimer);
  flashTimer = setTimeout(() => CSS.highlights.delete("skimlight-current"), FLASH_MS);
}

/**
 * Scrolls to where something begins. A heading goes higher in the window than other text.
 * @param {Element | Range | null | undefined} start @param {boolean} isHeading
 */
export function revealStart(start, isHeading) {
  if (!start) return;
  const element = start instanceof Range ? start.startContainer.parentElement : start;
  unfold(element);
  const parent = element && start === element ? parentAcrossShadows(element) : element;
  scrollTo(start, parent, isHeading ? HEADING_HEIGHT : TEXT_HEIGHT);
}

/**
 * Treats a section as current until the page scrolls, since a short or final one may never cross the reading line.
 * @param {Element | Range | null | undefined} start
 */
export function chooseSection(start) {
  chosen = start ? { start, top: start.getBoundingClientRect().top } : null;
}

/**
 * Reports which of the starts is being read, now and whenever it changes.
 * @param {(Element | Range | null)[]} starts @param {(index: number) => void} report @param {AbortSignal} signal
 */
export function followScroll(starts, report, signal) {
  let reported = -1;
  let timer = 0;
  const check = () => {
    timer = 0;
    if (signal.aborted) return;
    if (chosen && Math.abs(chosen.start.getBoundingClientRect().top - chosen.top) > STILL_PX) chosen = null;
    const picked = chosen ? starts.indexOf(chosen.start) : -1;
    const index = picked >= 0 ? picked : indexBeingRead(starts);
    if (index !== reported) report(index);
    reported = index;
  };
  const checkSoon = () => {
    if (!timer) timer = setTimeout(check, 80);
  };
  // Capturing hears every scrolling box, not only the window.
  addEventListener("scroll", checkSoon, { capture: true, passive: true, signal });
  // Report at once: a late report would scroll the sidebar's list after the user has begun to use it.
  check();
}

/** Returns which of the starts is being read. @param {(Element | Range | null)[]} starts in reading order */
export function indexBeingRead(starts) {
  return Math.max(0, starts.findLastIndex(isAboveReadingLine));
}

/**
 * Asks the page to open the folded sections around an element, with the event that the browser's Find sends.
 * @param {Element | null} element
 */
function unfold(element) {
  for (let fold = element?.closest(FOLDED); fold; fold = fold.parentElement?.closest(FOLDED)) {
    fold.dispatchEvent(new Event("beforematch", { bubbles: true }));
  }
}

/** @param {Element | Range | null} start */
function isAboveReadingLine(start) {
  const element = start instanceof Range ? start.startContainer.parentElement : start;
  const box = element?.closest(FOLDED) ? undefined : start?.getBoundingClientRect();
  const { top, height } = frame?.isConnected ? frame.getBoundingClientRect() : { top: 0, height: innerHeight };
  return box !== undefined && box.height > 0 && box.top <= top + height * READING_LINE;
}

/**
 * Scrolls a target to a height in every scrolling ancestor. `scrollIntoView` takes only elements, and the element
 * around a term can be many screens tall.
 * @param {Range | Element} target @param {Element | null} parent @param {number} height
 */
function scrollTo(target, parent, height) {
  for (let box = parent; box && box !== document.scrollingElement; box = parentAcrossShadows(box)) {
    if (box.scrollHeight <= box.clientHeight || !/auto|scroll/.test(getComputedStyle(box).overflowY)) continue;
    const [edges, { top, left }] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
    const sideways = left < edges.left || left > edges.right ? left - edges.left - box.clientWidth / 2 : 0;
    box.scrollBy({ top: top - edges.top - box.clientHeight * height, left: sideways, behavior: "instant" });
  }
  window.scrollBy({ top: target.getBoundingClientRect().top - innerHeight * height, behavior: "instant" });
}

/** @param {Element} element */
function parentAcrossShadows({ assignedSlot, parentElement, parentNode }) {
  return assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
}
