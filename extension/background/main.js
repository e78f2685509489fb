// The background script: registers the event listeners. Its state is all on disk, so the browser may stop it at any time.

import { forgetFile, sweep } from "../shared/kept-files.js";
import { saveSettings } from "../shared/storage.js";
import { createMenu, runMenuItem, runShortcut } from "./commands.js";
import { handleContentMessage, injectIntoOpenTabs, syncSiteScripts } from "./content-scripts.js";
import { onDemand } from "./launcher.js";
import { waitingChanges } from "./notebook/database.js";
import { catchUp } from "./notebook/routes.js";
import { relay } from "./relay.js";

chrome.runtime.onConnect.addListener(relay);
chrome.runtime.onMessage.addListener(handleContentMessage);
// A page that is closing cannot wait for storage.
chrome.runtime.onMessage.addListener(({ type, port }) => void (type === "save-port" && saveSettings({ port })));
chrome.contextMenus.onClicked.addListener(runMenuItem);
chrome.commands.onCommand.addListener(runShortcut);
chrome.tabs.onRemoved.addListener(forgetFile);
chrome.runtime.onStartup.addListener(sweep);
chrome.runtime.onStartup.addListener(catchUpAtStart);
chrome.storage.local.onChanged.addListener(({ settings, known }) => (settings || known) && catchUp());

chrome.permissions.onAdded.addListener(syncSiteScripts);
chrome.permissions.onRemoved.addListener(syncSiteScripts);
chrome.storage.local.onChanged.addListener((changes) => "settings" in changes && syncSiteScripts());

chrome.runtime.onInstalled.addListener(({ reason }) => {
  createMenu();
  syncSiteScripts();
  catchUpAtStart();
  if (reason !== "install") return;
  chrome.tabs.create({ url: "/welcome/welcome.html" });
  injectIntoOpenTabs(chrome.runtime.getManifest().content_scripts?.[0].matches ?? []);
});

/** Changes left over from the last session are worth starting the server for. Options can wait for the next page. */
async function catchUpAtStart() {
  return (await waitingChanges()).length > 0 ? onDemand(catchUp) : catchUp();
}
