// Offers a language's starter index. Nothing is downloaded until the button is pressed.

/** @import { LanguageStatus, ServerStatus } from "../shared/types.js" */
import { request } from "../shared/client.js";
import { noticeOf } from "../shared/problem.js";
import { loadSettings, saveSettings } from "../shared/storage.js";
import { button, el, fill } from "./dom.js";
import { downloadView, megabytes, noticeView } from "./notices.js";

/**
 * Finds a language's status. Null for English, whose index downloads automatically.
 * @param {ServerStatus | null} status @param {string} code
 */
export function otherLanguage(status, code) {
  return (code !== "en" && status?.languages.find((language) => language.code === code)) || null;
}

/** @type {Map<string, LanguageStatus["download"]>} */
const failures = new Map();

/**
 * Adds the last download failure to a language's status. The server reports a failure to start only once.
 * @param {LanguageStatus} language
 */
export function withFailure(language) {
  const { code, download } = language;
  if (download) failures.set(code, download.state === "failed" ? download : null);
  return { ...language, download: download ?? failures.get(code) ?? null };
}

/**
 * Keeps a container showing the offer, or the download's progress.
 * @param {HTMLElement} container @param {boolean} isPrivate then a refusal is not stored
 * @returns {(language: LanguageStatus | null) => Promise<void>} to call with each new status
 */
export function indexOffer(container, isPrivate) {
  /** @type {Set<string>} */
  const refused = new Set();
  let shown = "";
  /** @param {LanguageStatus} language */
  const refuse = async (language) => {
    refused.add(language.code);
    const { refusedIndexes } = await loadSettings();
    if (!isPrivate) await saveSettings({ refusedIndexes: [...new Set([...refusedIndexes, language.code])] });
    await show(language);
  };
  /** @param {LanguageStatus | null} reported */
  const show = async (reported) => {
    const language = reported && withFailure(reported);
    const refusals = [...refused, ...(await loadSettings()).refusedIndexes];
    const isUnderWay = language?.download && language.download.state !== "failed";
    const offered = language?.articles === 0 && (isUnderWay || !refusals.includes(language.code)) ? language : null;
    if (JSON.stringify(offered) === shown) return;
    shown = JSON.stringify(offered);
    fill(container, offered && offerView(offered, show, () => refuse(offered)));
  };
  return show;
}

/** @param {LanguageStatus} language @param {(language: LanguageStatus) => void} show @param {() => void} refuse */
function offerView(language, show, refuse) {
  const { name, wiki, download } = language;
  if (download && download.state !== "failed") return downloadView(download, wiki);
  return el(
    "div",
    { class: "notice offer" },
    el("strong", {}, `Get the ${name} index?`),
    el("p", {}, `With a part of ${wiki} on this computer, cards explain more terms, and picks improve.`),
    download && noticeView({ code: "download-failed", message: download.message }),
    el("div", { class: "chips" }, downloadButton(language, show), button("No, thanks", "quiet refuse", refuse)),
  );
}

/** @param {LanguageStatus} language @param {(language: LanguageStatus) => void} show is given the answer */
export function downloadButton(language, show) {
  const label = `${language.download ? "Try again" : "Download"} (${megabytes(language.download_bytes)} MB)`;
  const start = button(label, "get-index", async () => {
    start.disabled = true;
    try {
      show(await request("indexes", { language: language.code }, new AbortController().signal));
    } catch (error) {
      const { message } = noticeOf(error);
      show({ ...language, download: { state: "failed", done: 0, total: null, unit: "bytes", message } });
    }
    start.disabled = false;
  });
  return start;
}
