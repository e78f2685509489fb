// Offers the question model, and follows its download. Nothing is downloaded until the button is pressed.

/** @import { ModelStatus } from "../shared/types.js" */
import { request, watchServer } from "../shared/client.js";
import { isTransient, noticeOf } from "../shared/problem.js";
import { loadSettings, saveSettings } from "../shared/storage.js";
import { button, el, fill } from "./dom.js";
import { isUnderWay, megabytes, progressView } from "./download.js";
import { noticeView } from "./notices.js";

/** The notices that the offer stands in for. */
export const MODEL_NOTICES = new Set(["no-model", "damaged-model"]);
const MEANWHILE = "These passages were found without it. Skimlight asks again when it is done.";

/**
 * Builds the offer, which fills itself in. After "No, thanks" it is one line.
 * @param {boolean} isPrivate then a refusal is not stored @param {() => void} onInstalled @param {AbortSignal} signal
 */
export function modelOffer(isPrivate, onInstalled, signal) {
  /** @type {ModelStatus | undefined} */
  let model;
  let isRefused = false;
  /** @param {"model" | "model/cancel"} route */
  const send = async (route) => {
    fill(refusal);
    try {
      show(await request(route, { private: isPrivate }, signal));
    } catch (error) {
      // The server's own notice tells of a problem that passes.
      if (!signal.aborted && !isTransient(noticeOf(error))) fill(refusal, noticeView(noticeOf(error)));
    }
  };
  // One button starts and cancels, so that it keeps the focus.
  const action = button("", "get-model", () => send(isUnderWay(model?.download) ? "model/cancel" : "model"));
  const refuse = button("No, thanks", "quiet refuse", () => {
    isRefused = true;
    if (!isPrivate) saveSettings({ refusedModel: true });
    render();
    action.focus();
  });
  const [report, refusal] = [el("div"), el("div", { role: "alert" })];
  const view = el("div", { hidden: "" }, report, refusal, el("div", { class: "chips" }, action, refuse));

  const render = () => {
    view.hidden = !model || model.offline;
    if (!model) return;
    const { download, download_bytes } = model;
    const isBrief = isRefused && !download;
    view.className = isBrief ? "model-offer" : "model-offer notice offer";
    action.classList.toggle("inline", isBrief);
    refuse.hidden = isRefused || Boolean(download);
    const verb = download ? "Try again" : isBrief ? "Download a model for better passages" : "Download";
    action.textContent = isUnderWay(download) ? "Cancel" : `${verb} (${megabytes(download_bytes)} MB)`;
    fill(report, download ? progressView(download, "the question model", MEANWHILE) : !isBrief && invitation());
  };
  /** @param {ModelStatus | undefined} now */
  const show = (now) => {
    if (!now || JSON.stringify(now) === JSON.stringify(model)) return;
    model = now;
    if (now.installed) onInstalled();
    else render();
  };
  loadSettings().then(({ refusedModel }) => {
    isRefused = refusedModel;
    watchServer((status) => show(status?.model), signal);
  });
  return view;
}

function invitation() {
  const words = " A small model from Hugging Face finds them by meaning. It runs on this computer.";
  return el("p", {}, el("strong", {}, "Get better passages?"), words);
}
