// Sends the reader's changes in order. Each stays on the browser's disk until the server says that it is on its own.

/** @import { Change, KeptPage } from "../../shared/notebook.js" */
/** @import { Call } from "./connection.js" */
import { readRecord, removeChanges, waitingChanges, writeRecord } from "./database.js";

const BATCH = 200;

/** @param {Call} call @returns {Promise<boolean>} whether there was anything to send */
export async function sendWaiting(call) {
  const batches = batchesOf(await waitingChanges());
  for (const changes of batches) {
    /** @type {{results: {status: string, message: string}[]}} */
    const { results } = await call("changes", { changes }).catch((error) => {
      // A page that is too long would hold up everything behind it for ever.
      if (error.code !== "too-large" || changes.length > 1) throw error;
      return { results: [{ status: "refused", message: error.message }] };
    });
    const refusals = results.flatMap(({ status, message }, at) =>
      status === "saved" || isNews(changes[at]) ? [] : refusalOf(changes[at], message),
    );
    if (refusals.length > 0)
      await writeRecord("refusals", [...new Set([...((await readRecord("refusals")) ?? []), ...refusals])]);
    await removeChanges(changes);
  }
  return batches.length > 0;
}

/** A `keep` holds a whole text, so it goes alone. @param {Change[]} changes */
function batchesOf(changes) {
  /** @type {Change[][]} */
  const batches = [];
  for (const change of changes) {
    const last = batches.at(-1);
    if (last && last.length < BATCH && last[0].op !== "keep" && change.op !== "keep") last.push(change);
    else batches.push([change]);
  }
  return batches;
}

/** Whether a change only says that a mark was lost or found, which the reader did not do. @param {Change} change */
function isNews({ op, set = {} }) {
  return op === "mark" && String(Object.keys(set)) === "lost";
}

/** Repeats whatever the reader wrote, so that it is not lost with the change. @param {Change} change @param {string} why */
function refusalOf({ set }, why) {
  const written = set?.note || (typeof set?.explanation === "string" && set.explanation);
  return `A change was not saved. ${why}${written ? ` You had written: “${written}”` : ""}`;
}

/**
 * Returns a page as it will be once a waiting change is saved.
 * @param {KeptPage | null} page @param {Change} change @returns {KeptPage | null}
 */
export function withChange(page, { op, topic, key, mark, set }) {
  if (op === "keep") return { picks: {}, marks: [], ...page, topic };
  if (!page || op === "forget") return null;
  if (op === "move") return { ...page, topic };
  if (op === "pick") return { ...page, picks: { ...page.picks, [key]: { ...page.picks[key], ...set } } };
  if (op === "unmark") return { ...page, marks: page.marks.filter((other) => other.mark !== mark) };
  if (op !== "mark") return page;
  const marks = page.marks.map((other) => (other.mark === mark ? { ...other, ...set } : other));
  const isNew = set.exact && !marks.some((other) => other.mark === mark);
  return { ...page, marks: isNew ? [...marks, { mark, note: "", lost: false, ...set }] : marks };
}
