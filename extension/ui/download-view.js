/** @import { Progress } from "../shared/types.js" */
import { el } from "./dom.js";
import { noticeView } from "./notices.js";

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
