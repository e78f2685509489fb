/**
 * Call straight from a click or a shortcut, before any `await`: browsers refuse it otherwise.
 * @param {number} windowId
 * @returns {Promise<void>}
 */
export function openSidebar(windowId) {
  const { sidePanel, sidebarAction } = /** @type {typeof chrome & {sidebarAction: {open(): Promise<void>}}} */ (chrome);
  return sidePanel ? sidePanel.open({ windowId }) : sidebarAction.open();
}
