// Passes one value to a popup or sidebar that may not be open yet. Session storage is memory, never the disk.

/** @typedef {{lookup: string, pdf: number}} Handoffs a term for the popup; a PDF's tab for the sidebar */

/** @template {keyof Handoffs} K @param {K} kind @param {number} windowId @param {Handoffs[K]} value */
export function handOver(kind, windowId, value) {
  return chrome.storage.session.set({ [`${kind}:${windowId}`]: value });
}

/**
 * Delivers a value that is waiting, and each later one.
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
  chrome.storage.session.onChanged.addListener((changes) => key in changes && take());
  await take();
}
