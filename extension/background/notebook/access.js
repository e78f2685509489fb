// Decides how much of the notebook each part of the extension may reach. A content script shares its process with a web
// page, so it gets nothing of another site's, and no note.

/** @import { Edit, KeptPage } from "../../shared/notebook.js" */

/** The frame in a card, which any web page may embed. */
const CARD_FRAME = "notebook/explained.html";

/** @param {chrome.runtime.MessageSender} sender */
export function isOwnPage({ url = "", frameId = 0 }) {
  return url.startsWith(chrome.runtime.getURL("")) && frameId === 0 && !url.includes(CARD_FRAME);
}

/** @param {chrome.runtime.MessageSender} sender @param {string} route @param {any} body */
export function isAllowed(sender, route, body) {
  const { url = "", tab } = sender;
  if (isOwnPage(sender)) return true;
  if (tab?.incognito) return false;
  if (url.startsWith(chrome.runtime.getURL(CARD_FRAME))) return route === "explained";
  if (route === "page") return belongsTo(body.page, url);
  /** @type {Edit[]} */
  const edits = body?.edits;
  return route === "change" && edits.every((edit) => belongsTo(edit.page ?? "", url) && isMadeOnPage(edit));
}

/**
 * A web page can take any address of its origin without loading again, and the sender's may then be out of date.
 * @param {string} page @param {string} senderUrl
 */
function belongsTo(page, senderUrl) {
  const [asked, own] = [URL.parse(page), URL.parse(senderUrl)];
  if (!asked || !own || asked.protocol !== own.protocol) return false;
  return /^https?:$/.test(own.protocol) ? asked.origin === own.origin : asked.pathname === own.pathname;
}

/** Whether an edit is a choice on a card, or the news that a mark was lost or found. @param {Edit} edit */
function isMadeOnPage({ op, set }) {
  const fields = op === "pick" ? ["choice", "quote", "explanation"] : op === "mark" ? ["lost"] : null;
  return fields !== null && Object.keys(set).every((field) => fields.includes(field));
}

/** Returns only what painting and the card need. @param {KeptPage} page @returns {KeptPage} */
export function forContentScript({ picks, marks }) {
  return {
    topic: "",
    picks: Object.fromEntries(Object.entries(picks).map(([key, { choice }]) => [key, { choice }])),
    marks: marks.map((mark) => ({ ...mark, note: "" })),
  };
}
