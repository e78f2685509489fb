// Sites that are highlighted without being asked. The setting holds the wish, and a host permission allows it.

import { loadSettings, saveSettings } from "./storage.js";

/** @param {string} host */
export function isWikipedia(host) {
  return host.endsWith(".wikipedia.org");
}

/** @param {string} host @returns {{origins: string[]}} */
export function accessTo(host) {
  return { origins: [`*://${host}/*`] };
}

/**
 * Call straight from a click: browsers prompt for a permission only then.
 * @param {string} host
 * @returns {Promise<boolean>} whether the reader allowed it
 */
export async function addSite(host) {
  const answer = chrome.permissions.request(accessTo(host));
  // The prompt can close the popup, so the wish is stored without waiting for the answer.
  await setListed(host, true);
  if (await answer) return true;
  await setListed(host, false);
  return false;
}

/** @param {string} host */
export async function removeSite(host) {
  await setListed(host, false);
  // Firefox would give up the access to Skimlight's own server too.
  if (host !== "127.0.0.1") await chrome.permissions.remove(accessTo(host));
}

/** @param {string} host @param {boolean} listed */
async function setListed(host, listed) {
  const others = (await loadSettings()).sites.filter((site) => site !== host);
  await saveSettings({ sites: listed ? [...others, host].sort() : others });
}
