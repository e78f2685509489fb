// Draws highlights with the CSS Custom Highlight API, which changes no node. highlights.css styles them.

/** @import { Colour } from "../shared/types.js" */
import { injectStylesFor } from "./css-injection.js";

/** Text brighter than this (0 to 255) is taken to lie on a dark background. */
const LIGHT_TEXT = 140;

/** @type {Set<string>} Firefox does not let a content script iterate CSS.highlights. */
let namesInUse = new Set();
/** @type {Range[]} */
let painted = [];

/**
 * Replaces all highlights in one step, so nothing flickers.
 * @param {{range: Range, strength: number}[]} marks @param {Colour} colour
 */
export function paint(marks, colour) {
  const groups = Map.groupBy(marks, ({ range, strength }) => {
    const family = `${colour}-${colourSchemeAt(range)}`;
    injectStylesFor(range.commonAncestorContainer, family);
    return `skimlight-${family}-${strength}`;
  });
  for (const name of namesInUse) if (!groups.has(name)) CSS.highlights.delete(name);
  for (const [name, group] of groups) {
    const highlight = new Highlight();
    for (const { range } of group) highlight.add(range);
    CSS.highlights.set(name, highlight);
  }
  namesInUse = new Set(groups.keys());
  painted = marks.map(({ range }) => range);
}

/** The terms' highlights inside an element, in reading order. @param {Element} element */
export function paintedIn(element) {
  return painted.filter((range) => element.contains(range.startContainer));
}

/**
 * Whether a range is on a light or dark background, judged by the text's colour. The background itself may be an image
 * or a distant ancestor's.
 * @param {Range} range
 * @returns {"light" | "dark"}
 */
export function colourSchemeAt({ startContainer }) {
  const element = startContainer.parentElement ?? document.documentElement;
  return brightness(getComputedStyle(element).color) > LIGHT_TEXT ? "dark" : "light";
}

/** @type {Map<string, number>} */
const brightnesses = new Map();

/**
 * Returns a CSS colour's luma, from 0 to 255. A canvas is used because it parses every colour syntax.
 * @param {string} colour
 */
function brightness(colour) {
  if (!brightnesses.has(colour)) {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas) return 0;
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const pixel = canvas.getImageData(0, 0, 1, 1).data;
    brightnesses.set(colour, 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2]);
  }
  return brightnesses.get(colour) ?? 0;
}

/**
 * Calls back when the page may have switched between light and dark.
 * @param {() => void} repaint @param {AbortSignal} signal
 */
export function watchTheme(repaint, signal) {
  let timer = 0;
  // Late enough for a colour transition to have ended.
  const repaintSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || repaint(), 400);
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaintSoon, { signal });
  const observer = new MutationObserver(repaintSoon);
  for (const element of [document.documentElement, document.body]) {
    if (element) observer.observe(element, { attributes: true });
  }
  signal.addEventListener("abort", () => observer.disconnect());
}
