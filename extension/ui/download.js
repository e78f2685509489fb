// Shows an index's download, with the buttons that start and cancel it.

/** @import { LanguageStatus, Progress, ServerStatus } from "../shared/types.js" */
import { request } from "../shared/client.js";
import { isTransient, noticeOf } from "../shared/problem.js";
import { button, el, fill } from "./dom.js";
import { noticeView, withCode } from "./notices.js";

const MEANWHILE = "You can start reading meanwhile.";

/** @type {Map<string, Progress | null>} by language. The server reports a failure to start only once. */
const failures = new Map();

/** @param {Progress | null | undefined} download */
export function isUnderWay(download) {
  return Boolean(download) && download?.state !== "failed";
}

/**
 * Builds a view of a language's download. Its buttons outlast each update, so that they keep their focus.
 * @param {(language: LanguageStatus) => void} onAnswer is given the language's status after a button is pressed
 * @param {HTMLElement} [decline] a button to put beside the one that starts it
 * @returns {{view: HTMLElement, show: (language: LanguageStatus | null) => void}}
 */
export function downloadControl(onAnswer, decline) {
  /** @type {LanguageStatus | null} */
  let shown = null;
  /** @param {"indexes" | "indexes/cancel"} route */
  const send = async (route) => {
    const language = shown;
    if (!language) return;
    try {
      onAnswer(await request(route, { language: language.code }, new AbortController().signal));
    } catch (error) {
      const problem = noticeOf(error);
      // The server's own notice tells of a problem that passes, and goes when it has.
      if (isTransient(problem)) return;
      const { message } = problem;
      onAnswer({ ...language, download: { state: "failed", done: 0, total: null, unit: "bytes", message } });
    }
  };
  const start = button("", "get-index", () => send("indexes"));
  const cancel = button("Cancel", "quiet cancel-download", () => send("indexes/cancel"));
  const [report, buttons] = [el("div"), el("div", { class: "chips" })];

  /** @param {LanguageStatus | null} reported */
  const show = (reported) => {
    const language = reported && withFailure(reported);
    if (JSON.stringify(language) === JSON.stringify(shown)) return;
    shown = language;
    if (!language) return;
    const { download, download_bytes, wiki } = language;
    fill(report, download && progressView(download, wiki, MEANWHILE));
    start.textContent = `${download ? "Try again" : "Download"} (${megabytes(download_bytes)} MB)`;
    const wanted = isUnderWay(download) ? [cancel] : [start, decline];
    if (buttons.firstChild !== wanted[0]) fill(buttons, ...wanted);
  };
  return { view: el("div", { class: "index-download" }, report, buttons), show };
}

/**
 * Keeps a container showing the English index's download, which the server starts by itself.
 * @param {HTMLElement} container @returns {(status: ServerStatus | null) => void} to call with each new status
 */
export function firstDownload(container) {
  /** @param {LanguageStatus | undefined} english @param {Progress | null | undefined} download */
  const show = (english, download) => {
    if (!english || !download) return fill(container);
    control.show({ ...english, download, wiki: "Wikipedia" });
    if (!container.firstChild) fill(container, control.view);
  };
  const control = downloadControl((english) => show(english, english.download));
  return (status) =>
    show(
      status?.languages.find(({ code }) => code === "en"),
      status?.download,
    );
}

/** Adds the last failure to a language's status. @param {LanguageStatus} language */
function withFailure(language) {
  const { code, download } = language;
  if (download) failures.set(code, download.state === "failed" ? download : null);
  return { ...language, download: download ?? failures.get(code) ?? null };
}

/** @param {number} bytes */
export function megabytes(bytes) {
  return Math.round(bytes / 1e6).toLocaleString("en");
}

/** @param {Progress} download @param {string} name of what is coming @param {string} meanwhile */
export function progressView({ state, done, total, unit, message }, name, meanwhile) {
  if (state === "failed") return noticeView({ code: "download-failed", message });
  /** @param {number} amount */
  const number = (amount) => (unit === "bytes" ? megabytes(amount) : amount.toLocaleString("en"));
  const amount = `${number(done)}${total ? ` of ${number(total)}` : ""} ${unit === "bytes" ? "MB" : "articles"}`;
  const activities = {
    downloading: `Downloading ${name}: ${amount}`,
    building: `Building the index: ${amount}`,
    waiting: `Waiting to download ${name}`,
  };
  const bar = el("progress", total ? { value: String(done), max: String(total) } : {});
  const note = state === "waiting" ? message : meanwhile;
  return el(
    "div",
    { class: "download" },
    el("label", {}, activities[state], bar),
    el("p", { class: "muted" }, ...withCode(note)),
  );
}
