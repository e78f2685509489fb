// The popup's switches and sliders for the current page.

/** @import { PageStatus, PageUpdate } from "../shared/types.js" */
import { readableHost } from "../shared/addresses.js";
import { accessTo, addSite, isListed, isWikipedia, removeSite, siteOf } from "../shared/sites.js";
import { SKIM_KEY } from "../shared/skim.js";
import { isHostName, loadSettings, saveSettings } from "../shared/storage.js";
import { connectToTab, sendToTab } from "../shared/tab-access.js";
import { counted } from "../shared/text.js";
import { byId, inputById } from "../ui/dom.js";

const SKIM_STATES = { reading: "reading…", empty: "no key sentences", ready: SKIM_KEY.label };

/**
 * Connects the highlight and skim controls to a tab's content script.
 * @param {number} tabId @param {import("../shared/tab-access.js").OpenPage} page
 * @param {(status: PageStatus) => void} onStatus
 */
export function setUpHighlighting(tabId, page, onStatus) {
  const { frameId } = page;
  const highlight = inputById("highlight");
  const density = inputById("density");
  highlight.addEventListener("change", () => sendToTab(tabId, { type: "highlight", on: highlight.checked }));
  density.addEventListener("input", () => sendToTab(tabId, { type: "density", density: density.valueAsNumber }));
  const [skim, amount] = [inputById("skim"), inputById("skim-amount")];
  skim.addEventListener("change", () => sendToTab(tabId, { type: "skim", on: skim.checked }, frameId));
  amount.addEventListener("input", () =>
    sendToTab(tabId, { type: "skim-amount", amount: amount.valueAsNumber }, frameId),
  );

  const port = connectToTab(tabId, page, "popup");
  port.onMessage.addListener((/** @type {PageUpdate} */ update) => {
    if (update.type !== "status") return;
    const { highlighting, marks, notices } = update.status;
    highlight.checked = highlighting;
    // A late status update must not move the slider while the user is dragging it.
    if (document.activeElement !== density) density.valueAsNumber = update.status.density;
    const waiting = notices.length > 0 ? "" : "reading…";
    const count = marks === null ? waiting : counted(marks, "term");
    byId("count").textContent = highlighting ? count : "";
    density.disabled = !highlighting;
    showSkim(update.status);
    byId("page").inert = byId("page-settings").inert = false;
    onStatus(update.status);
  });
}

/** @param {PageStatus} status */
function showSkim({ skim: { on, amount, state }, notices }) {
  inputById("skim").checked = on;
  byId("skim-state").textContent = SKIM_STATES[on && notices.length === 0 ? state : "ready"];
  byId("skim-control").hidden = !on;
  if (document.activeElement !== byId("skim-amount")) inputById("skim-amount").valueAsNumber = amount;
}

/** Sets up the "Always on" switch for a site. @param {string} host */
export async function setUpAlways(host) {
  if (!isHostName(host)) return;
  const always = inputById("always");
  const onWikipedia = isWikipedia(host);
  byId("always-label").textContent = `Always on ${onWikipedia ? "Wikipedia" : readableHost(siteOf(host))}`;
  byId("always-row").hidden = false;
  const { wikipedia, sites } = await loadSettings();
  always.checked = onWikipedia
    ? wikipedia
    : isListed(sites, host) && (await chrome.permissions.contains(accessTo(host)));
  always.addEventListener("change", async () => {
    if (onWikipedia) await saveSettings({ wikipedia: always.checked });
    else if (always.checked) always.checked = await addSite(host);
    else await removeSite(host);
  });
}
