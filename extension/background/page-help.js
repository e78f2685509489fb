import { CONTENT_SCRIPT } from "../shared/tab-access.js";

/**
 * Does for a content script what it may not do itself.
 * @param {{type: string, stuck?: boolean}} message @param {chrome.runtime.MessageSender} sender
 */
export function helpPage(message, { tab, frameId = 0 }) {
  const tabId = tab?.id;
  if (tabId === undefined) return;
  if (message.type === "stuck") {
    // A page that is highlighted automatically has no other way to show that something is wrong.
    chrome.action.setBadgeBackgroundColor({ tabId, color: "#ffc83d" });
    chrome.action.setBadgeText({ tabId, text: message.stuck ? "!" : "" });
  } else if (message.type === "style-shadow-roots") {
    // In Firefox, only a user style sheet reaches into shadow roots.
    chrome.scripting.insertCSS({ target: { tabId, frameIds: [frameId] }, files: CONTENT_SCRIPT.css, origin: "USER" });
  }
}
