import { accessTo } from "../shared/sites.js";
import { loadSettings } from "../shared/storage.js";
import { CONTENT_SCRIPT } from "../shared/tab-access.js";

let lastSync = Promise.resolve();

/** Has the browser run the content script on exactly the sites that are both chosen and permitted. */
export function syncSiteScripts() {
  lastSync = lastSync.then(sync, sync);
}

async function sync() {
  const matches = [];
  for (const host of (await loadSettings()).sites) {
    if (await chrome.permissions.contains(accessTo(host))) matches.push(...accessTo(host).origins);
  }
  const [registered] = await chrome.scripting.getRegisteredContentScripts();
  if (String(registered?.matches?.toSorted() ?? "") === String(matches.sort())) return;
  await chrome.scripting.unregisterContentScripts();
  if (matches.length === 0) return;
  await chrome.scripting.registerContentScripts([{ id: "chosen-sites", matches, allFrames: true, ...CONTENT_SCRIPT }]);
}
