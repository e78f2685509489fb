// The sidebar's tabs and toast messages.

/** @import { Child } from "../ui/dom.js" */
import { noticeOf } from "../shared/problem.js";
import { byId, el, fill } from "../ui/dom.js";
import { moreFold } from "../ui/more.js";
import { inlineNotice } from "../ui/notices.js";

const TOAST_MS = 10_000;

/**
 * The ARIA tabs pattern: arrow keys move between the tabs, and each view keeps its scroll position. The tabs are under
 * "More", and only the outline shows while that is folded.
 */
export function setUpTabs() {
  const tabs = [byId("outline-tab"), byId("terms-tab"), byId("brief-tab"), byId("notes-tab")].filter(
    (tab) => !tab.hidden,
  );
  const fold = moreFold();
  const scrolled = tabs.map(() => 0);
  let selected = 0;
  /** @param {number} index */
  const show = (index) => {
    scrolled[selected] = byId("main").scrollTop;
    selected = index;
    tabs.forEach((tab, at) => {
      tab.setAttribute("aria-selected", String(at === index));
      tab.tabIndex = at === index ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "").hidden = at !== index;
    });
    byId("main").scrollTop = scrolled[index];
  };
  /** @param {number} index */
  const select = (index) => {
    fold.open = true;
    show(index);
    tabs[index].focus();
  };
  fold.addEventListener("toggle", () => fold.open || show(0));
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(index));
    tab.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowRight") select((index + 1) % tabs.length);
      if (key === "ArrowLeft") select((index + tabs.length - 1) % tabs.length);
    });
  });
}

/** Says, for a toast, what was not done and why. @param {string} what @param {unknown} error */
export function failureText(what, error) {
  return el("span", {}, `${what} `, ...inlineNotice(noticeOf(error)));
}

let toastTimer = 0;

/** Shows a message for a while; with no arguments, clears it. @param {Child[]} children */
export function toast(...children) {
  fill(byId("toast"), ...children);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
}
