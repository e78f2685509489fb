// Content scripts cannot be modules, but they can import one. Whoever injects this file waits for its last promise.
Object.assign(globalThis, { skimlightStarted: true });
import(chrome.runtime.getURL("content/main.js")).then((main) => main.start());
