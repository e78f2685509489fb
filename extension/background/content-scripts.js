// Registers the content script on "Always on" sites, and calls the APIs that content scripts cannot.

import { accessTo, hostsOf } from "../shared/sites.js";
import { loadSettings } from "../shared/storage.js";
import { CONTENT_SCRIPT, injectIntoTab } from "../shared/tab-access.js";

const CARD_STYLE = ["/ui/base.css", "/content/card.css"];

let lastSync = Promise.resolve();

/**
 * Answers a content script's request to fetch or insert CSS, or to set the toolbar badge.
 * @param {{type: string, stuck?: boolean, selector?: string, family?: string}} message @param {chrome.runtime.MessageSender} sender
 * @param {(answer: string) => void} respond
 */
export function handleContentMessage(message, { tab, frameId = 0 }, respond) {
  const tabId = tab?.id;
  if (tabId === undefined) return;
  if (message.type === "card-style") {
    const sheets = CARD_STYLE.map(async (path) => (await fetch(path)).text());
    Promise.all(sheets).then((texts) => respond(texts.join("\n")));
    return true;
  }
  if (message.type === "style-text") {
    styleText({ tabId, frameIds: [frameId] }, message).finally(() => respond(""));
    return true;
  }
  if (message.type === "stuck") {
    // A page that is highlighted automatically has no other way to show that something is wrong.
    showBadge(tabId, Boolean(message.stuck));
  } else if (message.type === "style-shadow-roots") {
    // In Firefox, only a user style sheet reaches into shadow roots.
    chrome.scripting.insertCSS({ target: { tabId, frameIds: [frameId] }, files: CONTENT_SCRIPT.css, origin: "USER" });
  }
}

/**
 * Inserts one family of highlights.css's rules, scoped to a selector.
 * @param {chrome.scripting.InjectionTarget} target @param {{selector?: string, family?: string}} wanted
 */
async function styleText(target, { selector, family }) {
  const sheet = await (await fetch(CONTENT_SCRIPT.css[0])).text();
  const rules = sheet.match(/&::highlight[^}]*\}/g)?.filter((rule) => rule.includes(`(skimlight-${family}`));
  await chrome.scripting.insertCSS({ target, css: `${selector} { ${rules?.join(" ")} }` });
}

/** @param {number} tabId @param {boolean} shown */
export function showBadge(tabId, shown) {
  chrome.action.setBadgeBackgroundColor({ tabId, color: "#ffc83d" });
  chrome.action.setBadgeText({ tabId, text: shown ? "!" : "" });
}

/** Registers the content script on exactly the sites that are both listed and permitted. */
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
  await injectIntoOpenTabs(matches.filter((match) => !registered?.matches?.includes(match)));
}

/**
 * Injects the content script into open tabs, since registering it affects only pages loaded later.
 * @param {string[]} matches
 */
export async function injectIntoOpenTabs(matches) {
  if (matches.length === 0) return;
  // Not awaited: a frozen tab answers only when it is next shown.
  for (const tab of await chrome.tabs.query({ url: matches, discarded: false })) injectIntoTab(tab);
}
