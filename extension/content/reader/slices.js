// Runs a generator to its end, either at once or in short tasks that keep the page responsive.

/**
 * Work that yields wherever it may be paused.
 * @template Result
 * @typedef {Generator<void, Result, void>} Work
 */

const SLICE_MS = 8;

/**
 * @template Result
 * @param {Work<Result>} work
 * @returns {Result}
 */
export function runAtOnce(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/**
 * @template Result
 * @param {Work<Result>} work
 * @param {AbortSignal} [signal]
 * @returns {Promise<Result>}
 */
export async function runInSlices(work, signal) {
  // Messages, unlike timers and idle callbacks, are not held back in a background tab.
  const { port1, port2 } = new MessageChannel();
  try {
    for (;;) {
      await new Promise((resolve) => {
        port1.onmessage = () => resolve(undefined);
        port2.postMessage(null);
      });
      signal?.throwIfAborted();
      const deadline = performance.now() + SLICE_MS;
      do {
        const step = work.next();
        if (step.done) return step.value;
      } while (performance.now() < deadline);
    }
  } finally {
    port1.close();
  }
}
