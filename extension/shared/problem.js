// Errors to show to the user, and the commands in their messages.

/** @import { Notice } from "./types.js" */
import { DEFAULT_PORT, loadCommand, loadSettings } from "./storage.js";

/** Codes of problems that can clear up while a request waits, so it is retried. */
const TRANSIENT = new Set([
  "server-off",
  "server-asleep",
  "server-starting",
  "launch-failed",
  "no-answer",
  "other-program",
  "incompatible",
  "no-permission",
  "busy",
]);

const COMMAND = /`skimlight ([^`]+)`/g;
const TAKES_PORT = /^(serve|stop|doctor|autostart on)$/;
const IN_CLONE = `${navigator.userAgent.includes("Windows") ? "py" : "python3"} scripts/run.py`;

/** A failure that the user can be told about. */
export class Problem extends Error {
  /** @param {string} code @param {string} message the cause and how to fix it */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {Notice} notice */
export function isTransient(notice) {
  return TRANSIENT.has(notice.code);
}

/**
 * Converts an error to a plain notice, which can be sent in a message.
 * @param {unknown} error
 * @returns {Notice}
 */
export function noticeOf(error) {
  if (error instanceof Problem) return { code: error.code, message: error.message };
  return { code: "unexpected", message: `${error}. Reload the page to try again.` };
}

/**
 * Rewrites `skimlight ...` in a notice for this install and port, since many installs are not on the PATH. Until a
 * server has reported its command, a clone's command is given too.
 * @param {Notice} notice
 * @returns {Promise<Notice>}
 */
export async function withLocalCommands(notice) {
  const commands = [...notice.message.matchAll(COMMAND)].map((match) => match[1]);
  const main = commands.includes("setup") ? "setup" : commands.at(-1);
  if (!main) return notice;
  const [own, { port }] = await Promise.all([loadCommand(), loadSettings()]);
  /** @param {string} program @param {string} words */
  const spell = (program, words) =>
    `\`${program} ${words}${port !== DEFAULT_PORT && TAKES_PORT.test(words) ? ` --port ${port}` : ""}\``;
  const message = notice.message.replace(COMMAND, (_, words) => spell(own ?? "skimlight", words));
  const otherWay = own ? "" : `\nIf you cloned Skimlight, run this in its folder instead: ${spell(IN_CLONE, main)}`;
  return { ...notice, message: message + otherWay };
}
