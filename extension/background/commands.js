// The context menu and the keyboard shortcuts.

import { handOver, openSidebar } from "../shared/panels.js";
import { hasReadingView, openReadingView } from "../shared/reading-view.js";
import { commandTab, enterTab, looksClosed } from "../shared/tab-access.js";
import { showBadge } from "./content-scripts.js";

const FILE_LINKS = ["*.pdf", "*.pdf?*", "*.PDF", "pdf/*", "*.epub", "*.epub?*"].map((path) => `*://*/${path}`);

export async function createMenu() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "look-up", title: "Look up “%s”", contexts: ["selection"] });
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
  if (windowId !== undefined) await handOver("lookup", windowId, selectionText);
  await opened;
}

/** @param {string} name a command in the manifest @param {chrome.tabs.Tab} [tab] */
export async function runShortcut(name, tab) {
  if (tab?.id === undefined) return;
  if (name === "open-sidebar") return Promise.all([openSidebar(tab), enterTab(tab)]);
  // Before version 149, Firefox opens a popup only until the first `await`.
  if (looksClosed(tab)) return explainClosed(tab.id);
  const access = await enterTab(tab);
  if (access.kind !== "page") return explainClosed(tab.id);
  if (name === "toggle-highlights") return commandTab(tab.id, { type: "toggle" });
  if (name === "toggle-skim") return commandTab(tab.id, { type: "toggle-skim" }, access.frameId);
  return commandTab(tab.id, { type: "step", by: name === "next-highlight" ? 1 : -1 }, access.frameId);
}

/** The popup says why a page cannot be highlighted. If it may not open, the badge leads to it. @param {number} tabId */
function explainClosed(tabId) {
  return chrome.action.openPopup().catch(() => showBadge(tabId, true));
}
