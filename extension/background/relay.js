// Relays requests from the rest of the extension to the server or the notebook.

/** @import { Route } from "../shared/types.js" */
import { noticeOf, withLocalCommands } from "../shared/problem.js";
import { onDemand } from "./launcher.js";
import { answerNotebook, catchUpSoon } from "./notebook/routes.js";
import { askServer } from "./server.js";

/** Browsers stop a background script that has called no extension API for 30 seconds, even in mid-fetch. */
const KEEP_AWAKE_MS = 20_000;
const NOTEBOOK = "notebook/";

/** @param {Route} route @param {any} body @param {chrome.runtime.MessageSender} sender @param {AbortSignal} signal */
async function answerTo(route, body, sender, signal) {
  if (route.startsWith(NOTEBOOK)) return answerNotebook(route.slice(NOTEBOOK.length), body, sender, signal);
  const answer = await askServer(route, body, signal);
  if (route !== "launcher") catchUpSoon();
  return answer;
}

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
    const work = () => answerTo(route, body, port.sender ?? {}, wanted.signal);
    const reply = await (body?.poll || route === "launcher" ? work() : onDemand(work)).then(
      async (answer) => ({ answer: await withLocalCommandsInAnswer(answer) }),
      async (error) => ({ problem: await withLocalCommands(noticeOf(error)) }),
    );
    clearInterval(keepAwake);
    if (!wanted.signal.aborted) port.postMessage(reply);
  });
}

/**
 * Rewrites the commands in an answer's notices for this install.
 * @param {Record<string, any>} answer @returns {Promise<object>}
 */
async function withLocalCommandsInAnswer(answer) {
  const { notices, download, languages, model } = answer;
  return {
    ...answer,
    ...(notices && { notices: await Promise.all(notices.map(withLocalCommands)) }),
    ...(download && { download: await withLocalCommands(download) }),
    ...(model && { model: await withLocalCommandsInAnswer(model) }),
    ...(languages && { languages: await Promise.all(languages.map(withLocalCommandsInAnswer)) }),
  };
}
