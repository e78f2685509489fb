// Renders the server's notices.

/** @import { Notice } from "../shared/types.js" */
import { isTransient } from "../shared/problem.js";
import { button, el, fill } from "./dom.js";

export const STARTING = "Starting Skimlight…";

/** @type {Record<string, string>} */
export const TITLES = {
  "server-off": "Skimlight’s server is not running",
  "launch-failed": "Skimlight could not start",
  "no-answer": "The server is not answering",
  "other-program": "Another program is using the port",
  incompatible: "The server and the extension do not match",
  "no-permission": "Skimlight may not reach its server",
  "unsupported-language": "This language is not supported",
  "no-index": "No Wikipedia index yet",
  "no-text": "Nothing to read",
  "too-large": "Too long to read",
  unexpected: "Something went wrong",
};

/** @param {Notice} notice */
export function noticeView(notice) {
  const { code, message } = notice;
  // It is no fault, and is over in a second or two.
  if (code === "server-starting") return el("p", { class: "muted", "data-code": code }, STARTING);
  return el(
    "div",
    { class: isTransient(notice) ? "notice server-problem" : "notice", "data-code": code },
    code in TITLES && el("strong", {}, TITLES[code]),
    ...message.split("\n").flatMap(lineView),
  );
}

/** Renders a notice as running text. @param {Notice} notice */
export function inlineNotice({ code, message }) {
  return withCode(code in TITLES ? `${TITLES[code]}. ${message}` : message);
}

/**
 * Renders a line with its `commands` as code. A command that ends the line gets its own row and a Copy button.
 * @param {string} line
 */
function lineView(line) {
  const parts = line.split("`");
  const command = parts.length > 2 && /^\.?$/.test(parts.at(-1) ?? "") ? parts.splice(-2)[0] : null;
  return [el("p", {}, ...withCode(parts.join("`"))), command && commandView(command)];
}

/** Splits a message into text and the `commands` in it, as code. @param {string} message */
export function withCode(message) {
  return message.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
}

/**
 * Shows notices in a container. It skips unchanged ones, so that focus stays and screen readers do not repeat them.
 * @param {HTMLElement} container @param {Notice[]} notices
 */
export function showNotices(container, notices) {
  const signature = JSON.stringify(notices);
  if (container.dataset.shown === signature) return;
  container.dataset.shown = signature;
  fill(container, ...notices.map(noticeView));
}

/** @param {string} command */
function commandView(command) {
  const copy = button("Copy", "quiet", async () => {
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  });
  // Pages served over plain http have no clipboard.
  return el("div", { class: "command" }, el("code", {}, command), isSecureContext && copy);
}
