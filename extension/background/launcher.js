// Starts the server through the native messaging host, which `skimlight setup` registers.

import { Problem } from "../shared/problem.js";

const HOST = "invalid.skimlight.launcher";
/** Pages retry every two seconds, and each failed start costs a second of processor time. */
const PAUSE_AFTER_FAILURE_MS = 30_000;

const SET_UP = "run this once in a terminal: `skimlight setup`";
const SANDBOXED = navigator.userAgent.includes("Linux")
  ? "\nA browser from Flatpak or Snap may be unable to start programs. If yours is, use `skimlight autostart on` instead."
  : "";

let demands = 0;
let hostWorks = false;
/** @type {Map<number, Promise<void>>} by port */
const starting = new Map();
/** @type {{port: number, problem: Problem, until: number} | null} */
let failure = null;

/**
 * Runs work that the reader is waiting for. The server is started only during such work, so polling leaves it off.
 * @template T @param {() => Promise<T>} work
 */
export async function onDemand(work) {
  demands++;
  try {
    return await work();
  } finally {
    demands--;
  }
}

/** For when nothing answers on the port. Resolves once the server does, or throws why not. @param {number} port */
export async function wakeServer(port) {
  if (failure?.port === port && Date.now() < failure.until) throw failure.problem;
  if (demands > 0 && !starting.has(port)) starting.set(port, start(port));
  if (starting.has(port)) return starting.get(port);
  if (!hostWorks) await askHost(port, {});
  throw new Problem("server-asleep", "The server starts when it is needed.");
}

/** Throws unless the browser can run the host. It starts nothing. @param {number} port */
export function checkHost(port) {
  return askHost(port, {}).then(() => ({}));
}

/** Returns the problem, and starts no server for a while. @param {number} port @param {Problem} problem */
export function pauseAfter(port, problem) {
  failure = { port, problem, until: Date.now() + PAUSE_AFTER_FAILURE_MS };
  return problem;
}

/** @param {number} port */
function start(port) {
  return askHost(port, { port }).finally(() => starting.delete(port));
}

/** @param {number} port @param {{port?: number}} message */
async function askHost(port, message) {
  let reply;
  try {
    reply = await chrome.runtime.sendNativeMessage(HOST, message);
  } catch (error) {
    hostWorks = false;
    throw whyNoHost(port, String(error));
  }
  hostWorks = true;
  if (reply.error) throw pauseAfter(port, new Problem(reply.error.code, reply.error.message));
}

/** Browsers tell these cases apart only in words, which they do not translate. @param {number} port @param {string} error */
function whyNoHost(port, error) {
  if (/not found|No such native application/.test(error))
    return new Problem("server-off", `To let your browser start it, ${SET_UP}${SANDBOXED}`);
  if (/forbidden/.test(error)) {
    const cure = `\`skimlight setup --extension-id ${chrome.runtime.id}\``;
    return new Problem(
      "server-off",
      `Skimlight was set up for an extension in another folder. To allow this one: ${cure}`,
    );
  }
  const cause = "Skimlight may have been moved, upgraded or removed.";
  return pauseAfter(port, new Problem("launch-failed", `${cause} From where it is now, ${SET_UP}`));
}
