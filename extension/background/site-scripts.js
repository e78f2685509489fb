import { accessTo, hostsOf } from "../shared/sites.js";
import { loadSettings } from "../shared/storage.js";
import { CONTENT_SCRIPT, enterTab } from "../shared/tab-access.js";

let lastSync = Promise.resolve();

/** Has the browser run the content script on exactly the sites that are both chosen and permitted. */
export function syncSiteScripts() {
  lastSync = lastSync.then(sync, sync);
}

async function sync() {
  const matches = [];
  for (const host of new Set((await loadSettings()).sites.flatMap(hostsOf))) {
    if (await chrome.permissions.contains(accessTo(host))) matches.push(...accessTo(host).origins);
  }
  const [registered] = await chrome.scripting.getRegisteredContentScripts();
  if (String(registered?.matches?.toSorted() ?? "") === String(matches.sort())) return;
  await chrome.scripting.unregisterContentScripts();
  if (matches.length === 0) return;
  await chrome.scripting.registerContentScripts([{ id: "chosen-sites", matches, allFrames: true, ...CONTENT_SCRIPT }]);
  await enterOpenTabs(matches.filter((match) => !registered?.matches?.includes(match)));
}

/** The browser runs a content script only in pages that load after it is registered. @param {string[]} matches */
export async function enterOpenTabs(matches) {
  if (matches.length === 0) return;
  // Not awaited: a frozen tab answers only when it is next shown.
  for (const tab of await chrome.tabs.query({ url: matches, discarded: false })) enterTab(tab);
}
