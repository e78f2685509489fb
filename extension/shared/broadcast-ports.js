// Ports from the popup and the sidebar to a reading view. It must not listen to `runtime.onConnect`: it would then be a
// party to every request that any tab makes, and keep the request's port open when the background script stops.

/** @import { Port } from "./types.js" */

/** @param {number} tabId @param {string} name @returns {Port} */
export function connectToOwnPage(tabId, name) {
  const id = crypto.randomUUID();
  return portOn(id, "caller", name, () => {
    const door = doorOf(tabId);
    door.postMessage({ id, name });
    door.close();
  });
}

/** @param {number} tabId this page's own @param {(port: Port) => void} accept */
export function onOwnConnection(tabId, accept) {
  const door = doorOf(tabId);
  door.onmessage = ({ data: { id, name } }) => {
    const port = portOn(id, "answerer", name, () => accept(port));
  };
}

/** @param {number} tabId */
function doorOf(tabId) {
  return new BroadcastChannel(`tab ${tabId}`);
}

/**
 * Each end holds a lock, which the browser lets go however the page ends. To be given the other's is to be hung up on.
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
