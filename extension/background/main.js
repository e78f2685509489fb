// The background script holds no state, so the browser may stop it at any time.

import { createMenu, lookUpSelection, runShortcut } from "./invocations.js";
import { relay } from "./relay.js";
import { syncSiteScripts } from "./site-scripts.js";

chrome.runtime.onConnect.addListener(relay);
chrome.contextMenus.onClicked.addListener(lookUpSelection);
chrome.commands.onCommand.addListener(runShortcut);

chrome.permissions.onAdded.addListener(syncSiteScripts);
chrome.permissions.onRemoved.addListener(syncSiteScripts);
chrome.storage.local.onChanged.addListener((changes) => "settings" in changes && syncSiteScripts());

chrome.runtime.onInstalled.addListener(({ reason }) => {
  createMenu();
  syncSiteScripts();
  if (reason === "install") chrome.tabs.create({ url: "/welcome/welcome.html" });
});

// A page that is highlighted automatically has no other way to show that it is stuck.
chrome.runtime.onMessage.addListener((message, { tab }) => {
  if (message.type !== "stuck" || !tab) return;
  chrome.action.setBadgeBackgroundColor({ tabId: tab.id, color: "#ffc83d" });
  chrome.action.setBadgeText({ tabId: tab.id, text: message.stuck ? "!" : "" });
});
