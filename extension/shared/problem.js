/** @import { Notice } from "./types.js" */
import { DEFAULT_PORT, loadCommand, loadSettings } from "./storage.js";

/** Problems that end without the reader asking again, so a waiting request keeps trying. */
const PASSING = new Set(["server-off", "no-answer", "other-program", "incompatible", "no-permission", "busy"]);

const COMMAND = /`skimlight ([^`]+)`/g;
const TAKES_PORT = /^(serve|stop|doctor|autostart on)$/;
const IN_CLONE = `${navigator.userAgent.includes("Windows") ? "py" : "python3"} scripts/run.py`;

/** A failure that the reader can be told about. */
export class Problem extends Error {
  /** @param {string} code @param {string} message the cause and the cure */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {Notice} notice */
export function isPassing(notice) {
  return PASSING.has(notice.code);
}

/**
 * Errors do not survive being sent in a message; notices do.
 * @param {unknown} error
 * @returns {Notice}
 */
export function noticeOf(error) {
  if (error instanceof Problem) return { code: error.code, message: error.message };
  return { code: "unexpected", message: `${error}. Reload the page to try again.` };
}

/**
 * Rewrites a notice's commands for this install and port. Until a server has said how it is run, both ways are given.
 * @param {Notice} notice
 * @returns {Promise<Notice>}
 */
export async function withOwnCommands(notice) {
  const last = [...notice.message.matchAll(COMMAND)].at(-1);
  if (!last) return notice;
  const [own, { port }] = await Promise.all([loadCommand(), loadSettings()]);
  /** @param {string} program @param {string} words */
  const spell = (program, words) =>
    `\`${program} ${words}${port !== DEFAULT_PORT && TAKES_PORT.test(words) ? ` --port ${port}` : ""}\``;
  const message = notice.message.replace(COMMAND, (_, words) => spell(own ?? "skimlight", words));
  const otherWay = own ? "" : `\nIf you cloned Skimlight, run this in its folder instead: ${spell(IN_CLONE, last[1])}`;
  return { ...notice, message: message + otherWay };
}
