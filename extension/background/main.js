// The background script holds no state, so the browser may stop it at any time.

import { createMenu, lookUpSelection, runShortcut } from "./invocations.js";
import { helpPage } from "./page-help.js";
import { relay } from "./relay.js";
import { syncSiteScripts } from "./site-scripts.js";

chrome.runtime.onConnect.addListener(relay);
chrome.runtime.onMessage.addListener(helpPage);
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
