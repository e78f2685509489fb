// Makes the requests to the local server. No other code talks to it.

/** @import { Route, ServerStatus } from "../shared/types.js" */
import { Problem } from "../shared/problem.js";
import { DEFAULT_PORT, loadSettings, saveCommand } from "../shared/storage.js";
import { checkHost, pauseAfter, wakeServer } from "./launcher.js";

const API_VERSION = 1;
const STATUS_TIMEOUT_MS = 10_000;
/** Longer than the server may spend on a PDF. It catches a connection that died silently while a laptop slept. */
const ANSWER_TIMEOUT_MS = 330_000;

/** @param {Route} route @param {object | null} body @param {AbortSignal} signal */
export async function askServer(route, body, signal) {
  const { port } = await loadSettings();
  if (route === "launcher") return checkHost(port);
  // Checked every time, so that a page's text never goes to another program that has taken the port.
  const status = await identify(port, signal);
  // Remembered for when the server is off. A private window stores nothing.
  if (!(body && "private" in body && body.private)) await saveCommand(status.command);
  if (route === "status") return status;

  if (route !== "read") return post(port, route, JSON.stringify(body), signal);

  // A file goes as it is, so that it is never all in memory. See shared/files.js.
  const { name, bytes } = /** @type {{name: string, bytes: Blob | string}} */ (body);
  const content = typeof bytes === "string" ? await (await fetch(bytes)).blob() : bytes;
  const path = `read?${new URLSearchParams({ name })}`;
  return post(port, path, content, signal, { "Content-Type": "application/octet-stream" });
}

/**
 * Returns a route's answer, or throws its error as a Problem.
 * @param {number} port @param {string} path @param {Blob | string} body @param {AbortSignal} signal
 */
export async function post(port, path, body, signal, headers = {}, timeout = ANSWER_TIMEOUT_MS) {
  const init = { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body };
  const { code, json } = await exchange(port, path, init, timeout, signal);
  if (code === 200 && json) return json;
  const message = json?.error?.message ?? `The server answered with status ${code}. Run \`skimlight doctor\`.`;
  throw new Problem(code === 503 ? "busy" : (json?.error?.code ?? "refused"), message);
}

/**
 * Fetches the status, and throws unless it comes from a Skimlight server of a compatible version.
 * @param {number} port @param {AbortSignal} signal @returns {Promise<ServerStatus>}
 */
async function identify(port, signal) {
  const { json: status } = await exchange(port, "status", {}, STATUS_TIMEOUT_MS, signal);
  if (status?.name !== "skimlight") {
    const other = port === DEFAULT_PORT + 1 ? DEFAULT_PORT : DEFAULT_PORT + 1;
    throw new Problem(
      "other-program",
      `Something else answers on port ${port}. Set the port to ${other} in Skimlight’s options.`,
    );
  }
  // Release 0.1.0 has the same API number but lacks fields that the extension needs. It lists no languages.
  if (status.api !== API_VERSION || !status.languages) {
    const advice =
      status.api > API_VERSION
        ? "is newer than this extension. Reload the extension from the folder printed by `skimlight extension`"
        : "is older than this extension. Upgrade Skimlight, then end the old server with `skimlight stop`";
    throw new Problem("incompatible", `The server (version ${status.version}) ${advice}`);
  }
  return status;
}

/**
 * Makes an HTTP request, and starts the server if it is off. A network failure becomes a Problem.
 * @param {number} port @param {string} path @param {RequestInit} init @param {number} timeout
 * @param {AbortSignal} signal
 */
async function exchange(port, path, init, timeout, signal) {
  const send = () => answerIfRunning(port, path, init, timeout, signal);
  const answer = (await send()) ?? (await wakeServer(port).then(send));
  if (answer) return answer;
  const message = "The server started, but stopped before it answered. To see why, run `skimlight doctor`";
  throw pauseAfter(port, new Problem("launch-failed", message));
}

/**
 * Makes one HTTP request. Returns null if the connection is refused or cut.
 * @param {number} port @param {string} path @param {RequestInit} init @param {number} timeout
 * @param {AbortSignal} signal
 */
async function answerIfRunning(port, path, init, timeout, signal) {
  const deadline = AbortSignal.timeout(timeout);
  try {
    const response = await fetch(`http://127.0.0.1:${port}/v1/${path}`, {
      ...init,
      cache: "no-store",
      credentials: "omit",
      redirect: "manual",
      signal: AbortSignal.any([signal, deadline]),
    });
    return { code: response.status, json: parseJson(await response.text()) };
  } catch {
    signal.throwIfAborted();
    if (deadline.aborted)
      throw new Problem("no-answer", `The program on port ${port} is silent. If this lasts, run \`skimlight doctor\``);
    if (!(await chrome.permissions.contains({ origins: ["http://127.0.0.1/*"] })))
      throw new Problem("no-permission", "Allow Skimlight to access 127.0.0.1 on your browser’s extensions page.");
    return null;
  }
}

/** @param {string} text */
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
