/** @import { Notice } from "./types.js" */

/** Problems that end without the reader asking again, so a waiting request keeps trying. */
const PASSING = new Set(["server-off", "no-answer", "other-program", "incompatible", "no-permission", "busy"]);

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
