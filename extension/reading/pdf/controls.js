// The toolbar's zoom and Find for a PDF. The browser's own Find would see only the pages that are drawn.

/** @import { Pages } from "./pages.js" */
import { byId, inputById } from "../../ui/dom.js";

/** pdf.js's `FindState` for a search that is under way. */
const PENDING = 3;
const REDRAW_MS = 300;
/** How far the wheel turns, in pixels, to double the size. */
const WHEEL_PER_DOUBLING = 400;

/** @param {Pages} pages @param {AbortSignal} signal */
export function setUpZoom(pages, signal) {
  const { viewer, scroller } = pages;
  const menu = /** @type {HTMLSelectElement} */ (byId("zoom"));
  /** @param {string} value */
  const zoomTo = (value) => {
    viewer.currentScaleValue = value;
  };
  menu.value = viewer.currentScaleValue;
  menu.addEventListener("change", () => zoomTo(menu.value), { signal });
  byId("zoom-in").addEventListener("click", () => viewer.increaseScale(), { signal });
  byId("zoom-out").addEventListener("click", () => viewer.decreaseScale(), { signal });
  pages.on("scalechanging", ({ scale, presetValue }) => {
    byId("zoom-now").textContent = `${Math.round(scale * 100)}%`;
    menu.value = presetValue ?? "";
  });

  /** A pinch on a touchpad comes as this too. @param {WheelEvent} event */
  const zoomByWheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const scaleFactor = 2 ** (-event.deltaY / WHEEL_PER_DOUBLING);
    viewer.updateScale({ scaleFactor, origin: [event.clientX, event.clientY], drawingDelay: REDRAW_MS });
  };
  scroller.addEventListener("wheel", zoomByWheel, { passive: false, signal });

  // A zoom that fits the window is worked out again when a sidebar opens.
  const refit = () => {
    if (viewer.currentScaleValue) zoomTo(viewer.currentScaleValue);
    viewer.update();
  };
  const resizes = new ResizeObserver(() => requestAnimationFrame(refit));
  resizes.observe(scroller);
  signal.addEventListener("abort", () => resizes.disconnect());
}

/** @param {Pages} pages @param {AbortSignal} signal */
export function setUpFind(pages, signal) {
  const [field, count] = [inputById("find"), byId("found")];
  field.value = count.textContent = "";
  /** @param {"" | "again"} type */
  const find = (type, findPrevious = false) =>
    pages.events.dispatch("find", { type, query: field.value, highlightAll: true, findPrevious });
  /** @param {{state?: number, matchesCount: {current: number, total: number}}} result */
  const report = ({ state, matchesCount: { current, total } }) => {
    if (!field.value || state === PENDING) count.textContent = "";
    else count.textContent = total > 0 ? `${current} of ${total}` : "Not found";
  };
  pages.on("updatefindcontrolstate", report);
  pages.on("updatefindmatchescount", (result) => result.matchesCount.total > 0 && report(result));

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const command = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
    const inField = event.target === field;
    if (command === "f") {
      field.focus();
      field.select();
    } else if (command === "g" || event.key === "F3" || (inField && event.key === "Enter"))
      find("again", event.shiftKey);
    else if (inField && event.key === "Escape") {
      pages.events.dispatch("findbarclose", {});
      count.textContent = "";
      pages.scroller.focus();
    } else return;
    event.preventDefault();
  };
  field.addEventListener("input", () => find(""), { signal });
  addEventListener("keydown", onKey, { signal });
}
