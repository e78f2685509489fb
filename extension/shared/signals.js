// Helpers for waiting and cancelling with AbortSignal.

/**
 * Resolves after a delay, or rejects once the signal aborts.
 * @param {number} milliseconds @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function sleep(milliseconds, signal) {
  return until((done) => setTimeout(done, milliseconds), signal);
}

let watchedElsewhere = false;
/** @type {Set<() => void>} */
const waiting = new Set();

/** Makes a hidden page count as visible while a sidebar in another tab shows it. @param {boolean} watched */
export function setWatchedElsewhere(watched) {
  watchedElsewhere = watched;
  if (watched) wake();
}

function wake() {
  for (const done of waiting) done();
  waiting.clear();
}

/** Resolves once the page is visible. @param {AbortSignal} signal */
export async function whenVisible(signal) {
  while (document.hidden && !watchedElsewhere) {
    document.addEventListener("visibilitychange", wake, { once: true });
    await until((done) => waiting.add(done), signal);
  }
  signal.throwIfAborted();
}

/** Rethrows any error but an AbortError. For use in `catch`. @param {unknown} error */
export function ignoreAbort(error) {
  if (/** @type {Error | undefined} */ (error)?.name !== "AbortError") throw error;
}

/**
 * Makes a function that aborts the signal it last returned and returns a new one, for work that replaces earlier work.
 * @param {AbortSignal} [parent] aborts them all
 * @returns {() => AbortSignal}
 */
export function replaceableSignal(parent) {
  let current = new AbortController();
  parent?.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    if (parent?.aborted) current.abort();
    return current.signal;
  };
}

/**
 * Makes a promise of a callback, and rejects it if the signal aborts first.
 * @param {(done: () => void) => void} start @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
function until(start, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const cancel = () => reject(signal.reason);
    signal.addEventListener("abort", cancel, { once: true });
    start(() => {
      signal.removeEventListener("abort", cancel);
      resolve();
    });
  });
}
