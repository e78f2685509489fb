/** @import { ServerStatus } from "../shared/types.js" */
import { watchServer } from "../shared/client.js";
import { counted } from "../shared/text.js";
import { el, fill } from "./dom.js";
import { downloadView } from "./download-view.js";
import { noticeView, showNotices } from "./notices.js";

/**
 * Keeps a container showing whether the server runs, and how far its index has come.
 * @param {HTMLElement} container @param {AbortSignal} signal @param {(status: ServerStatus | null) => void} [onStatus]
 */
export function showServerStatus(container, signal, onStatus) {
  const problems = el("div", { role: "status" });
  const details = el("div", { class: "server" });
  fill(container, problems, details);
  let shown = "";
  watchServer((status, problem) => {
    showNotices(problems, problem ? [problem] : []);
    if (JSON.stringify(status) === shown) return;
    shown = JSON.stringify(status);
    onStatus?.(status);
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
