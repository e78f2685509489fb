/** @import { ServerStatus } from "../shared/types.js" */
import { watchServer } from "../shared/client.js";
import { counted } from "../shared/text.js";
import { el, fill } from "./dom.js";
import { noticeView, showNotices } from "./notices.js";

const ACTIVITIES = {
  downloading: "Downloading Wikipedia",
  building: "Building the index",
  waiting: "Waiting to download Wikipedia",
};

/**
 * Keeps a container showing whether the server runs, and how far its index has come.
 * @param {HTMLElement} container @param {AbortSignal} signal
 */
export function showServerStatus(container, signal) {
  const problems = el("div", { role: "status" });
  const details = el("div", { class: "server" });
  fill(container, problems, details);
  let shown = "";
  watchServer((status, problem) => {
    showNotices(problems, problem ? [problem] : []);
    if (JSON.stringify(status) === shown) return;
    shown = JSON.stringify(status);
    fill(details, ...(status ? statusView(status) : []));
  }, signal);
}

/** @param {ServerStatus} status */
function statusView({ version, knowledge, download, notices }) {
  const hasIndex = knowledge.kind === "local";
  return [
    el("p", { class: "ok" }, `The server is running (version ${version}).`),
    hasIndex && el("p", { class: "ok" }, `The index is ready: ${counted(knowledge.articles, "article")}.`),
    download && downloadView(download),
    ...notices.filter(({ code }) => !(download && code === "no-index")).map(noticeView),
  ];
}

/** @param {NonNullable<ServerStatus["download"]>} download */
export function downloadView({ state, done, total, unit, message }) {
  if (state === "failed") return noticeView({ code: "download-failed", message });
  /** @param {number} amount */
  const number = (amount) => Math.round(unit === "bytes" ? amount / 1e6 : amount).toLocaleString("en");
  const amount = `${number(done)}${total ? ` of ${number(total)}` : ""} ${unit === "bytes" ? "MB" : "articles"}`;
  const bar = el("progress", total ? { value: String(done), max: String(total) } : {});
  return el(
    "div",
    { class: "download" },
    el("label", {}, state === "waiting" ? ACTIVITIES.waiting : `${ACTIVITIES[state]}: ${amount}`, bar),
    el(
      "p",
      { class: "muted" },
      state === "waiting" ? message : "You can start reading. Picks improve when it is done.",
    ),
  );
}
