// Handles the context menu and the keyboard shortcuts.

import { handOver, openSidebar } from "../shared/panels.js";
import { hasQuestionMark } from "../shared/questions.js";
import { hasReadingView, openReadingView } from "../shared/reading-view.js";
import { injectIntoTab, looksRestricted, sendToTab } from "../shared/tab-access.js";
import { showBadge } from "./content-scripts.js";

const FILE_LINKS = ["*.pdf", "*.pdf?*", "*.PDF", "pdf/*", "*.epub", "*.epub?*"].map((path) => `*://*/${path}`);

export async function createMenu() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "look-up", title: "Look up “%s”", contexts: ["selection"] });
  chrome.contextMenus.create({ id: "mark", title: "Mark this passage", contexts: ["selection"] });
  chrome.contextMenus.create({
    id: "read-link",
    title: "Read with highlights",
    contexts: ["link"],
    targetUrlPatterns: FILE_LINKS,
  });
}

/** @param {chrome.contextMenus.OnClickData} click @param {chrome.tabs.Tab} [tab] */
export function runMenuItem(click, tab) {
  if (click.menuItemId === "look-up") return lookUpSelection(click, tab);
  if (click.menuItemId === "mark")
    return tab && Promise.all([openSidebar(tab), injectIntoTab(tab), handOver("notes", tab.windowId, "mark")]);
  // In Chrome the view would open in an ordinary window, with its cookies and its history.
  if (!hasReadingView(tab?.incognito ?? false))
    return chrome.tabs.create({ url: click.linkUrl, windowId: tab?.windowId });
  return openReadingView(tab, { url: click.linkUrl });
}

/** @param {chrome.contextMenus.OnClickData} click @param {chrome.tabs.Tab} [tab] */
async function lookUpSelection({ selectionText = "" }, tab) {
  const opened = chrome.action.openPopup();
  // Chrome's PDF viewer reports a tab that belongs to no window.
  const windowId = tab && tab.windowId >= 0 ? tab.windowId : (await chrome.windows.getLastFocused()).id;
  // A question is not stored even for a moment. The popup reads the selection for itself.
  if (windowId !== undefined && !hasQuestionMark(selectionText)) await handOver("lookup", windowId, selectionText);
  await opened;
}

/** @param {string} name a command in the manifest @param {chrome.tabs.Tab} [tab] */
export async function runShortcut(name, tab) {
  if (tab?.id === undefined) return;
  if (name === "open-sidebar") return Promise.all([openSidebar(tab), injectIntoTab(tab)]);
  // Before version 149, Firefox opens a popup only until the first `await`.
  if (looksRestricted(tab)) return explainRestricted(tab.id);
  const access = await injectIntoTab(tab);
  if (access.kind !== "page") return explainRestricted(tab.id);
  if (name === "toggle-highlights") return sendToTab(tab.id, { type: "toggle" });
  if (name === "toggle-skim") return sendToTab(tab.id, { type: "toggle-skim" }, access.frameId);
  return sendToTab(tab.id, { type: "step", by: name === "next-highlight" ? 1 : -1 }, access.frameId);
}

/**
 * Opens the popup, which says why the page cannot be highlighted, or shows the badge if it may not open.
 * @param {number} tabId
 */
function explainRestricted(tabId) {
  return chrome.action.openPopup().catch(() => showBadge(tabId, true));
}
