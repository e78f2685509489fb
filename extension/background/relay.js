import { withOwnCommands } from "../shared/cures.js";
import { noticeOf } from "../shared/problem.js";
import { askServer } from "./server.js";

/** Browsers stop a background script that has called no extension API for 30 seconds, even in mid-fetch. */
const KEEP_AWAKE_MS = 20_000;

/**
 * Answers the one request that arrives on a port (see shared/client.js), and cancels it if the port closes first.
 * @param {chrome.runtime.Port} port
 */
export function relay(port) {
  const wanted = new AbortController();
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    wanted.abort();
  });
  port.onMessage.addListener(async ({ route, body }) => {
    const keepAwake = setInterval(() => chrome.runtime.getPlatformInfo(), KEEP_AWAKE_MS);
    const reply = await askServer(route, body, wanted.signal).then(
      async (answer) => ({ answer: await withOwnCures(answer) }),
      async (error) => ({ problem: await withOwnCommands(noticeOf(error)) }),
    );
    clearInterval(keepAwake);
    if (!wanted.signal.aborted) port.postMessage(reply);
  });
}

/** @param {Record<string, any>} answer */
async function withOwnCures(answer) {
  const { notices, download } = answer;
  return {
    ...answer,
    ...(notices && { notices: await Promise.all(notices.map(withOwnCommands)) }),
    ...(download && { download: await withOwnCommands(download) }),
  };
}
