// Sends requests to the server through the background script. Each request has its own port, so closing the port or the
// tab cancels it, and a background script that shuts down is noticed at once.

/** @import { Answers, Notice, Route, ServerStatus } from "./types.js" */
import { isTransient, noticeOf, Problem } from "./problem.js";
import { ignoreAbort, sleep, whenVisible } from "./signals.js";

const RETRY_MS = 2000;
const STARTING = { code: "server-starting", message: "This takes a moment." };

/**
 * Starts the server if it is off, unless the body has `poll: true`. That is for requests that a page repeats by itself.
 * @template {Route} R
 * @param {R} route @param {object | null} body @param {AbortSignal} signal
 * @returns {Promise<Answers[R]>}
 */
export function request(route, body, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const port = chrome.runtime.connect({ name: "request" });
    const close = () => {
      signal.removeEventListener("abort", cancel);
      port.disconnect();
    };
    const cancel = () => {
      close();
      reject(signal.reason);
    };
    signal.addEventListener("abort", cancel);
    port.onMessage.addListener(({ answer, problem }) => {
      close();
      if (problem) reject(new Problem(problem.code, problem.message));
      else resolve(answer);
    });
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      close();
      reject(new Problem("busy", "The browser interrupted the request. Trying again."));
    });
    port.postMessage({ route, body });
  });
}

/**
 * Like `request`, but asks only while this page is visible, and waits out a server that is off or busy.
 * @template {Route} R
 * @param {R} route @param {object} body @param {AbortSignal} signal
 * @param {(problem: Notice) => void} onWaiting
 * @returns {Promise<Answers[R]>}
 */
export async function requestWithRetry(route, body, signal, onWaiting) {
  for (;;) {
    await whenVisible(signal);
    const attempt = new AbortController();
    const abandon = () => attempt.abort();
    document.addEventListener("visibilitychange", abandon, { signal: attempt.signal });
    signal.addEventListener("abort", abandon, { signal: attempt.signal });
    try {
      return await request(route, body, attempt.signal);
    } catch (error) {
      if (attempt.signal.aborted) continue;
      if (!isTransient(noticeOf(error))) throw error;
      onWaiting(noticeOf(error));
      await sleep(RETRY_MS, signal);
    } finally {
      attempt.abort();
    }
  }
}

/**
 * Reports the server's state now and every few seconds, until the signal aborts. It starts the server only to get the
 * first status. If the server then ends itself, that status stands, since the next request will start it again.
 * @param {(status: ServerStatus | null, problem: Notice | null) => void} report @param {AbortSignal} signal
 */
export async function watchServer(report, signal) {
  /** @type {ServerStatus | null} */
  let last = null;
  const currentStatus = async () => {
    try {
      last = await request("status", { poll: true }, signal);
    } catch (error) {
      if (noticeOf(error).code !== "server-asleep") throw error;
      if (last) return hasDownload(last) ? null : last;
      report(null, STARTING);
      last = await request("status", null, signal);
    }
    return last;
  };
  while (!signal.aborted) {
    try {
      await whenVisible(signal);
      report(await currentStatus(), null);
    } catch (error) {
      if (!signal.aborted) report(null, noticeOf(error));
    }
    await sleep(RETRY_MS, signal).catch(ignoreAbort);
  }
}

/** Whether a status shows progress, which is untrue once the server has gone. @param {ServerStatus} status */
function hasDownload({ languages, model }) {
  return [...languages, model].some((part) => part?.download && part.download.state !== "failed");
}
