import { CONTENT_SCRIPT } from "../shared/tab-access.js";

const CARD_STYLE = ["/ui/base.css", "/content/card.css"];

/**
 * Does for a content script what it may not do itself.
 * @param {{type: string, stuck?: boolean}} message @param {chrome.runtime.MessageSender} sender
 * @param {(answer: string) => void} respond
 */
export function helpPage(message, { tab, frameId = 0 }, respond) {
  const tabId = tab?.id;
  if (tabId === undefined) return;
  if (message.type === "card-style") {
    const sheets = CARD_STYLE.map(async (path) => (await fetch(path)).text());
    Promise.all(sheets).then((texts) => respond(texts.join("\n")));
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

/** @param {number} tabId @param {boolean} shown */
export function showBadge(tabId, shown) {
  chrome.action.setBadgeBackgroundColor({ tabId, color: "#ffc83d" });
  chrome.action.setBadgeText({ tabId, text: shown ? "!" : "" });
}
