// Manages the "Always on" sites. A site needs both an entry in the settings and a host permission.

import { loadSettings, saveSettings } from "./storage.js";

/** @param {string} host */
export function isWikipedia(host) {
  return `.${host}`.endsWith(".wikipedia.org");
}

/** Strips "www." from a host, since a site is the same with and without it. @param {string} host */
export function siteOf(host) {
  return host.replace(/^www\.(?=.+\.)/, "");
}

/** @param {string} host @returns {string[]} every host of its site */
export function hostsOf(host) {
  const site = siteOf(host);
  return /\.\D[^.]*$/.test(site) ? [site, `www.${site}`] : [site];
}

/** @param {string[]} sites @param {string} host */
export function isListed(sites, host) {
  return sites.some((site) => siteOf(site) === siteOf(host));
}

/** @param {string[]} hosts @returns {{origins: string[]}} */
export function accessTo(...hosts) {
  return { origins: hosts.map((host) => `*://${host}/*`) };
}

/**
 * Lists a site and requests its permission. Call it in a click handler, since browsers prompt only then.
 * @param {string} host
 * @returns {Promise<boolean>} whether the user allowed it
 */
export async function addSite(host) {
  const answer = chrome.permissions.request(accessTo(...hostsOf(host)));
  const wasListed = isListed((await loadSettings()).sites, host);
  // The prompt can close the popup, so the site is stored without waiting for the answer.
  await setListed(host, true);
  if (await answer) return true;
  await setListed(host, wasListed);
  return false;
}

/** @param {string} host */
export async function removeSite(host) {
  await setListed(host, false);
  // Firefox would give up the access to Skimlight's own server too.
  if (host !== "127.0.0.1") await chrome.permissions.remove(accessTo(...hostsOf(host)));
}

/** @param {string} host @param {boolean} listed */
async function setListed(host, listed) {
  const others = (await loadSettings()).sites.filter((site) => siteOf(site) !== siteOf(host));
  await saveSettings({ sites: listed ? [...others, siteOf(host)].sort() : others });
}
