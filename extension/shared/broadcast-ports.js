// Emulates `runtime.Port` over BroadcastChannel, from the popup and the sidebar to a reading view. If the view listened
// to `runtime.onConnect`, it would receive every tab's request ports and keep them open after the background script
// stops.

/** @import { Port } from "./types.js" */

/** @param {number} tabId @param {string} name @returns {Port} */
export function connectToOwnPage(tabId, name) {
  const id = crypto.randomUUID();
  return portOn(id, "caller", name, () => {
    const channel = tabChannel(tabId);
    channel.postMessage({ id, name });
    channel.close();
  });
}

/** @param {number} tabId this page's own @param {(port: Port) => void} accept */
export function onOwnConnection(tabId, accept) {
  const channel = tabChannel(tabId);
  channel.onmessage = ({ data: { id, name } }) => {
    const port = portOn(id, "answerer", name, () => accept(port));
  };
}

/** @param {number} tabId */
function tabChannel(tabId) {
  return new BroadcastChannel(`tab ${tabId}`);
}

/**
 * Builds one end of a port. Each end holds a Web Lock, which the browser releases however the page ends, so acquiring
 * the other end's lock means that it has disconnected.
 * @param {string} id @param {"caller" | "answerer"} end @param {string} name @param {() => void} onReady
 * @returns {Port}
 */
function portOn(id, end, name, onReady) {
  const channel = new BroadcastChannel(id);
  const events = new EventTarget();
  const { promise: closed, resolve: letGo } = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());
  let isOpen = true;
  const disconnect = () => {
    isOpen = false;
    channel.close();
    letGo();
  };
  const awaitHangUp = () =>
    navigator.locks.request(`${id} ${end === "caller" ? "answerer" : "caller"}`, () => {
      if (isOpen) events.dispatchEvent(new Event("disconnect"));
      disconnect();
    });
  navigator.locks.request(`${id} ${end}`, () => {
    // The answerer has its lock by the time of its first message.
    if (end === "caller") channel.addEventListener("message", awaitHangUp, { once: true });
    else awaitHangUp();
    onReady();
    return closed;
  });
  return {
    name,
    disconnect,
    postMessage: (message) => isOpen && channel.postMessage(message),
    onMessage: { addListener: (listener) => channel.addEventListener("message", ({ data }) => listener(data)) },
    onDisconnect: { addListener: (listener) => events.addEventListener("disconnect", listener) },
  };
}
