// Renders the server's notices and the progress of an index download.

/** @import { Notice, Progress } from "../shared/types.js" */
import { button, el, fill } from "./dom.js";

/** @type {Record<string, string>} */
const TITLES = {
  "server-off": "Skimlight’s server is not running",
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
export function noticeView({ code, message }) {
  return el(
    "div",
    { class: "notice", "data-code": code },
    code in TITLES && el("strong", {}, TITLES[code]),
    ...message.split("\n").flatMap(lineView),
  );
}

/**
 * Renders a line with its `commands` as code. A command that ends the line gets its own row and a Copy button.
 * @param {string} line
 */
function lineView(line) {
  const parts = line.split("`");
  const command = parts.length > 2 && /^\.?$/.test(parts.at(-1) ?? "") ? parts.splice(-2)[0] : null;
  return [
    el("p", {}, ...parts.map((part, index) => (index % 2 ? el("code", {}, part) : part))),
    command && commandView(command),
  ];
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

/** @param {number} bytes */
export function megabytes(bytes) {
  return Math.round(bytes / 1e6).toLocaleString("en");
}

/** @param {Progress} download @param {string} wiki */
export function downloadView({ state, done, total, unit, message }, wiki = "Wikipedia") {
  if (state === "failed") return noticeView({ code: "download-failed", message });
  /** @param {number} amount */
  const number = (amount) => (unit === "bytes" ? megabytes(amount) : amount.toLocaleString("en"));
  const amount = `${number(done)}${total ? ` of ${number(total)}` : ""} ${unit === "bytes" ? "MB" : "articles"}`;
  const activities = {
    downloading: `Downloading ${wiki}: ${amount}`,
    building: `Building the index: ${amount}`,
    waiting: `Waiting to download ${wiki}`,
  };
  const bar = el("progress", total ? { value: String(done), max: String(total) } : {});
  const note = state === "waiting" ? message : "You can start reading. Picks improve when it is done.";
  return el("div", { class: "download" }, el("label", {}, activities[state], bar), el("p", { class: "muted" }, note));
}
