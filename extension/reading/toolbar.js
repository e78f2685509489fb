/** @import { FrameController } from "../content/frame-controller.js" */
/** @import { PageStatus, PageUpdate } from "../shared/types.js" */
import { openSidebar } from "../shared/sidebar-opener.js";
import { byId, inputById } from "../ui/dom.js";

/** @param {FrameController} controller @param {chrome.tabs.Tab} tab @param {(status: PageStatus) => void} onStatus */
export function setUpToolbar(controller, tab, onStatus) {
  const [highlight, skim] = [inputById("highlight"), inputById("skim")];
  highlight.addEventListener("change", () => controller.obey({ type: "highlight", on: highlight.checked }));
  skim.addEventListener("change", () => controller.obey({ type: "skim", on: skim.checked }));
  // A sidebar can be opened only before any `await`, so the tab's window must be known already.
  chrome.tabs.onAttached.addListener((id, { newWindowId }) => {
    if (id === tab.id) tab.windowId = newWindowId;
  });
  byId("sidebar").addEventListener("click", () => openSidebar(tab));

  /** @param {PageUpdate} update */
  const postMessage = (update) => {
    if (update.type !== "status") return;
    const { highlighting, marks, notices } = update.status;
    highlight.checked = highlighting;
    skim.checked = update.status.skim.on;
    const isWaiting = highlighting && marks === null && notices.length === 0;
    byId("waiting").textContent = isWaiting ? "Finding terms…" : "";
    onStatus(update.status);
  };
  controller.addViewer({ name: "toolbar", postMessage, disconnect() {}, onDisconnect: { addListener() {} } });
}
