import { CONTENT_SCRIPT } from "../shared/tab-access.js";

const CARD_STYLE = ["/ui/base.css", "/content/card.css"];

/**
 * Does for a content script what it may not do itself.
 * @param {{type: string, stuck?: boolean, selector?: string, family?: string}} message @param {chrome.runtime.MessageSender} sender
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

/** @param {chrome.scripting.InjectionTarget} target @param {{selector?: string, family?: string}} wanted */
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
