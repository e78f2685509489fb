// Opens the sidebar, and passes values to a popup or sidebar that may not be open yet.

const SIDEBAR = chrome.runtime.getURL("sidebar/sidebar.html");
/** The wait for a panel is counted in looks, not by the clock, so that it grows on a machine that is busy. */
const MOST_LOOKS = 30;
const LOOK_EVERY_MS = 100;

/**
 * A term for the popup; a PDF's tab for the sidebar; what the sidebar is to put in the notebook.
 * @typedef {{lookup: string, pdf: number, notes: "keep" | "mark"}} Handoffs
 */

/**
 * Opens the side panel, or a tab if there is none. Call it in a click or shortcut handler, before any `await`.
 * @param {chrome.tabs.Tab} tab the page to outline
 */
export async function openSidebar(tab) {
  if (!(await openPanel(tab.windowId).catch(() => false))) await openInTab(tab);
}

/** @param {number} windowId @returns {Promise<boolean>} whether the browser has one */
async function openPanel(windowId) {
  const { sidePanel, sidebarAction } = /** @type {typeof chrome & {sidebarAction: {open(): Promise<void>}}} */ (chrome);
  if (!sidePanel) return sidebarAction.open().then(() => true);
  // Some browsers take the call and show nothing, so only the panel itself is proof.
  let looksLeft = MOST_LOOKS;
  sidePanel.open({ windowId }).catch(() => {
    looksLeft = 0;
  });
  for (;;) {
    const views = await chrome.runtime.getContexts({});
    if (views.some((view) => view.contextType === "SIDE_PANEL" || view.documentUrl === SIDEBAR)) return true;
    if (looksLeft-- <= 0) return false;
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
}

/**
 * Opens the sidebar in a tab, reusing the window's existing one. The URL's fragment is the id of the page's tab.
 * @param {chrome.tabs.Tab} tab
 */
async function openInTab({ id, index, windowId }) {
  const url = `${SIDEBAR}#${id}`;
  const views = await chrome.runtime.getContexts({ windowIds: [windowId] });
  const open = views.find((view) => view.documentUrl?.startsWith(`${SIDEBAR}#`));
  if (!open) await chrome.tabs.create({ url, windowId, index: index + 1 });
  else await chrome.tabs.update(open.tabId, open.tabId === id ? {} : { url, active: true });
}

/** Returns the id of the tab that a sidebar in its own tab follows, or null in a side panel. */
export function outlinedTab() {
  return Number(location.hash.slice(1)) || null;
}

/**
 * Leaves a value for a window's popup or sidebar in session storage, which is never written to disk.
 * @template {keyof Handoffs} K @param {K} kind @param {number} windowId @param {Handoffs[K]} value
 */
export function handOver(kind, windowId, value) {
  return chrome.storage.session.set({ [`${kind}:${windowId}`]: value });
}

let lastTaking = Promise.resolve();

/**
 * Delivers a value that is waiting, and each later one, once each.
 * @template {keyof Handoffs} K
 * @param {K} kind @param {number} windowId @param {(value: Handoffs[K]) => void} receive
 */
export async function onHandoff(kind, windowId, receive) {
  const key = `${kind}:${windowId}`;
  const take = async () => {
    const value = (await chrome.storage.session.get(key))[key];
    if (value === undefined) return;
    await chrome.storage.session.remove(key);
    receive(/** @type {Handoffs[K]} */ (value));
  };
  // A value that arrives while the page starts is both announced and found waiting.
  const takeInTurn = () => {
    lastTaking = lastTaking.then(take, take);
    return lastTaking;
  };
  chrome.storage.session.onChanged.addListener((changes) => key in changes && takeInTurn());
  await takeInTurn();
}
