// Answers the extension's requests to the notebook, and brings the server up to date whenever it can be reached.

/** @import { Edit, KeptPage, Standing } from "../../shared/notebook.js" */
/** @import { Notice } from "../../shared/types.js" */
import { noticeOf, Problem, withLocalCommands } from "../../shared/problem.js";
import { forContentScript, isAllowed, isOwnPage } from "./access.js";
import { connect, saveSecret } from "./connection.js";
import { addChanges, readRecord, waitingChanges, writeRecord } from "./database.js";
import { sendWaiting, withChange } from "./outbox.js";
import { syncPreferences } from "./preferences.js";

const PASSED_ON = ["topic", "ask", "explained", "sheet", "blanks", "export", "restore"];
const CATCH_UP_EVERY_MS = 5000;
/** Prefixes each kept page's last answer in session storage, which serves while the server is away. */
const LAST_SEEN = "kept:";

let lastCatchUp = 0;

/** @param {string} route @param {any} body @param {chrome.runtime.MessageSender} sender @param {AbortSignal} signal */
export async function answerNotebook(route, body, sender, signal) {
  if (!isAllowed(sender, route, body))
    throw new Problem("refused", "This page may not reach that part of the notebook.");
  if (route === "change") {
    const standing = await change(body.edits);
    return isOwnPage(sender) ? standing : {};
  }
  if (route === "page") {
    const page = await keptPage(body.page);
    const hasOthers = Boolean((await readRecord("topics"))?.length);
    return { page: page && !isOwnPage(sender) ? forContentScript(page) : page, hasOthers };
  }
  if (route === "overview") return overview();
  if (route === "secret") return saveSecret(body.secret, signal).then(announce);
  if (route === "dismiss") return writeRecord("refusals", []).then(announce);
  if (!PASSED_ON.includes(route)) throw new Problem("refused", "The notebook has no such route.");
  const call = await connect(signal);
  // A deck or an export must not lack what is waiting.
  await inTurn(() => sendWaiting(call));
  const answer = await call(route, body);
  if (route === "restore") await announce();
  return answer;
}

/** Catches up, unless that was tried a moment ago. For when the server has just been heard from. */
export function catchUpSoon() {
  if (Date.now() - lastCatchUp > CATCH_UP_EVERY_MS) catchUp();
}

/** Sends whatever is waiting, and exchanges preferences. @returns {Promise<{problem: Notice | null, notices: Notice[]}>} */
export function catchUp() {
  lastCatchUp = Date.now();
  return inTurn(async () => {
    try {
      const call = await connect();
      const hasSent = await sendWaiting(call);
      const { topics, notices = [] } = await syncPreferences(call);
      if (JSON.stringify(topics) !== JSON.stringify(await readRecord("topics"))) await writeRecord("topics", topics);
      if (hasSent) announce();
      return { problem: null, notices };
    } catch (error) {
      return { problem: await withLocalCommands(noticeOf(error)), notices: [] };
    }
  });
}

/** @template T @param {() => Promise<T>} work @returns {Promise<T>} */
function inTurn(work) {
  return navigator.locks.request("notebook", work);
}

/** @param {Edit[]} edits */
async function change(edits) {
  const at = Date.now();
  await addChanges(edits.map((edit) => ({ ...edit, id: crypto.randomUUID(), at })));
  await forgetDeleted(edits);
  const { problem } = await catchUp();
  if (problem) announce();
  return standingWith(problem);
}

/** Drops the last answers on deleted pages, which hold their marks and notes. @param {Edit[]} edits */
async function forgetDeleted(edits) {
  for (const { op, page, topic } of edits) {
    if (op === "forget") await chrome.storage.session.remove(LAST_SEEN + page);
    if (op !== "drop") continue;
    const seen = /** @type {Record<string, KeptPage>} */ (await chrome.storage.session.get(null));
    const inTopic = Object.keys(seen).filter((key) => key.startsWith(LAST_SEEN) && seen[key].topic === topic);
    await chrome.storage.session.remove(inTopic);
  }
}

async function overview() {
  const { problem, notices } = await catchUp();
  return { ...(await standingWith(problem)), topics: (await readRecord("topics")) ?? [], notices };
}

/** @param {Notice | null} problem @returns {Promise<Standing>} */
async function standingWith(problem) {
  return { waiting: (await waitingChanges()).length, problem, refusals: (await readRecord("refusals")) ?? [] };
}

/** A page's record with its waiting changes, or null if it is not kept. @param {string} name */
function keptPage(name) {
  const key = LAST_SEEN + name;
  return inTurn(async () => {
    /** @type {KeptPage | null} */
    let page;
    try {
      const answer = await (await connect())("page", { page: name });
      page = answer.page && { topic: answer.page.topic, picks: answer.page.picks, marks: answer.page.marks };
      // Session storage may be full, and the page is kept all the same.
      await (page ? chrome.storage.session.set({ [key]: page }) : chrome.storage.session.remove(key)).catch(() => {});
    } catch {
      page = /** @type {KeptPage | undefined} */ ((await chrome.storage.session.get(key))[key]) ?? null;
    }
    return (await waitingChanges()).filter((change) => change.page === name).reduce(withChange, page);
  });
}

/** Tells every open page to ask again. */
async function announce() {
  const message = { type: "notebook-changed" };
  chrome.runtime.sendMessage(message).catch(() => {});
  for (const { id } of await chrome.tabs.query({})) if (id) chrome.tabs.sendMessage(id, message).catch(() => {});
  return {};
}
