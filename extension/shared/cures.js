// Messages say `skimlight ...`, which many installs do not put on the PATH.

/** @import { Notice } from "./types.js" */
import { DEFAULT_PORT, loadCommand, loadSettings } from "./storage.js";

const COMMAND = /`skimlight ([^`]+)`/g;
const TAKES_PORT = /^(serve|stop|doctor|autostart on)$/;
const IN_CLONE = `${navigator.userAgent.includes("Windows") ? "py" : "python3"} scripts/run.py`;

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
