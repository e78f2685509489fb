// Offers a language's starter index. Nothing is downloaded until the button is pressed.

/** @import { LanguageStatus, ServerStatus } from "../shared/types.js" */
import { loadSettings, saveSettings } from "../shared/storage.js";
import { button, el, fill } from "./dom.js";
import { downloadControl, isUnderWay } from "./download.js";

/**
 * Finds a language's status. Null for English, whose index downloads automatically.
 * @param {ServerStatus | null} status @param {string} code
 */
export function otherLanguage(status, code) {
  return (code !== "en" && status?.languages.find((language) => language.code === code)) || null;
}

/**
 * Keeps a container showing the offer, or the download's progress.
 * @param {HTMLElement} container @param {boolean} isPrivate then a refusal is not stored
 * @returns {(language: LanguageStatus | null) => Promise<void>} to call with each new status
 */
export function indexOffer(container, isPrivate) {
  /** @type {Set<string>} */
  const refused = new Set();
  /** @type {LanguageStatus | null} */
  let offered = null;
  let shown = "";
  const refuse = async () => {
    const language = offered;
    if (!language) return;
    refused.add(language.code);
    const { refusedIndexes } = await loadSettings();
    if (!isPrivate) await saveSettings({ refusedIndexes: [...new Set([...refusedIndexes, language.code])] });
    await show(language);
  };
  /** @param {LanguageStatus | null} language */
  const show = async (language) => {
    const refusals = [...refused, ...(await loadSettings()).refusedIndexes];
    const isBusy = isUnderWay(language?.download);
    offered = language?.articles === 0 && (isBusy || !refusals.includes(language.code)) ? language : null;
    control.show(offered);
    if (`${offered?.code} ${isBusy}` === shown) return;
    shown = `${offered?.code} ${isBusy}`;
    fill(container, offered && (isBusy ? control.view : offerView(offered, control.view)));
  };
  const control = downloadControl(show, button("No, thanks", "quiet refuse", refuse));
  return show;
}

/** @param {LanguageStatus} language @param {HTMLElement} control */
function offerView({ name, wiki }, control) {
  return el(
    "div",
    { class: "notice offer" },
    el("strong", {}, `Get the ${name} index?`),
    el("p", {}, `With a part of ${wiki} on this computer, cards explain more terms, and picks improve.`),
    control,
  );
}
