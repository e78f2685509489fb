// Polls the server and shows its state on the extension's pages.

/** @import { Notice, ServerStatus } from "../shared/types.js" */
import { watchServer } from "../shared/client.js";
import { counted } from "../shared/text.js";
import { byId, el, fill } from "./dom.js";
import { firstDownload } from "./download.js";
import { indexOffer, otherLanguage } from "./index-offer.js";
import { noticeView, showNotices } from "./notices.js";

/** The notices that say that an answer was made without the user's index. */
const INDEX_NOTICES = new Set(["no-index", "damaged-index", "newer-index", "outdated-index"]);

/**
 * @typedef {object} Shown the page or file on show
 * @property {() => Notice[]} notices
 * @property {() => string} language
 * @property {() => void} refresh called when its notices report an index problem that has since been fixed
 * @property {boolean} isPrivate
 * @property {() => string} [offered] the language whose index to offer, if not its own
 * @property {(status: ServerStatus) => void} [onStatus]
 */

/**
 * Keeps a container showing whether the server answers, and how far its index has come.
 * @param {HTMLElement} container @param {AbortSignal} signal @param {(status: ServerStatus | null) => void} [onStatus]
 */
export function showServerStatus(container, signal, onStatus) {
  const problems = el("div", { role: "status" });
  const details = el("div", { class: "server" });
  const download = el("div", { class: "first-download" });
  fill(container, problems, details, download);
  const showDownload = firstDownload(download);
  let shown = "";
  watchServer((status, problem) => {
    showNotices(problems, problem ? [problem] : []);
    showDownload(status);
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
    el("p", { class: "ok" }, `Skimlight ${version} is ready.`),
    hasIndex && el("p", { class: "ok" }, `The index is ready: ${counted(knowledge.articles, "article")}.`),
    ...notices.filter(({ code }) => !(download && code === "no-index")).map(noticeView),
  ];
}

/**
 * Keeps `#notices` and `#download` up to date in the popup, the sidebar and the reading view.
 * @param {Shown} shown
 * @returns {() => void} to call when its notices or its language change
 */
export function showServerNotices({ notices, language, refresh, isPrivate, offered = language, onStatus }) {
  /** @type {ServerStatus | null} */
  let status = null;
  /** @type {Notice | null} */
  let problem = null;
  const [download, offer] = [el("div"), el("div")];
  fill(byId("download"), download, offer);
  const showDownload = firstDownload(download);
  const showOffer = indexOffer(offer, isPrivate);

  /** @param {Notice} notice */
  const hasEnded = ({ code }) => {
    const other = otherLanguage(status, language());
    return INDEX_NOTICES.has(code) && (other ? other.articles > 0 : status?.notices.every((now) => now.code !== code));
  };
  /** @param {Notice} notice */
  const isSuperseded = (notice) =>
    hasEnded(notice) ||
    (notice.code === "no-index" && (!status || status.download || otherLanguage(status, language())));
  const render = () => {
    showNotices(byId("notices"), problem ? [problem] : notices().filter((notice) => !isSuperseded(notice)));
    showOffer(otherLanguage(status, offered()));
  };

  watchServer((newStatus, newProblem) => {
    showDownload(newStatus);
    status = newStatus;
    problem = newProblem;
    if (status) onStatus?.(status);
    if (notices().some(hasEnded)) refresh();
    render();
  }, new AbortController().signal);
  return render;
}
