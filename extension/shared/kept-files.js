// Keeps a reading view's file for a reload. It is too big for session storage, so it is written to the browser's disk
// encrypted, and only the key is in session storage. That is memory, so the copy is unreadable once the browser closes.

/** @import { Opened, ReadText } from "./types.js" */

/** @typedef {{search: string, name: string, url: string, id: string, secret: number[]}} Record `id` names its folder. */

/** Only this much is in memory at once. */
const CHUNK_BYTES = 2 ** 22;
const [FILE, TEXT] = [0, 1];

/** One after another, since the text needs the file's key. A full disk costs only the reload. */
let writing = Promise.resolve();

/** @param {number} tabId @param {string} search the view's query @param {Opened} opened */
export function keepFile(tabId, search, { file, url }) {
  const write = async () => {
    if ((await recordOf(tabId))?.search === search) return;
    const secret = [...crypto.getRandomValues(new Uint8Array(32))];
    const record = { search, name: file.name, url, id: crypto.randomUUID(), secret };
    await chrome.storage.session.set({ [`file:${tabId}`]: record });
    await writePart(record, FILE, file);
    await sweep();
  };
  writing = writing.then(write).catch(() => forgetFile(tabId));
}

/** Adds the server's text, so that a reload need not wait for it. @param {number} tabId @param {ReadText} text */
export function keepText(tabId, text) {
  const write = async () => {
    const record = await recordOf(tabId);
    if (record && !(await readPart(record, TEXT))) await writePart(record, TEXT, new Blob([JSON.stringify(text)]));
  };
  writing = writing.then(write).catch(() => {});
}

/** @param {number} tabId @param {string} search @returns {Promise<Opened | null>} */
export async function keptFile(tabId, search) {
  const record = await recordOf(tabId);
  if (record?.search !== search) return null;
  const [bytes, text] = await Promise.all([readPart(record, FILE), readPart(record, TEXT)]);
  if (!bytes) await forgetFile(tabId);
  return (
    bytes && { file: new File([bytes], record.name), url: record.url, text: text && JSON.parse(await text.text()) }
  );
}

/** @param {number} tabId */
export async function forgetFile(tabId) {
  if (!(await recordOf(tabId))) return;
  await chrome.storage.session.remove(`file:${tabId}`);
  await sweep();
}

/** Deletes the copies whose keys are gone. */
export async function sweep() {
  const root = await navigator.storage.getDirectory();
  const folders = await Array.fromAsync(root.keys());
  const records = Object.entries(await chrome.storage.session.get(null)).filter(([key]) => key.startsWith("file:"));
  const kept = new Set(records.map(([, record]) => /** @type {Record} */ (record).id));
  await Promise.allSettled(
    folders.filter((id) => !kept.has(id)).map((id) => root.removeEntry(id, { recursive: true })),
  );
}

/** @param {number} tabId */
async function recordOf(tabId) {
  return /** @type {Record | undefined} */ ((await chrome.storage.session.get(`file:${tabId}`))[`file:${tabId}`]);
}

/** @param {Record} record @param {number} part @param {Blob} blob */
async function writePart(record, part, blob) {
  const stream = await (await handleOf(record, part, true)).createWritable();
  for await (const chunk of ciphered(record, part, blob)) await stream.write(chunk);
  await stream.close();
}

/** Returns null for a part that was never written to its end, which is empty. @param {Record} record @param {number} part */
async function readPart(record, part) {
  const stored = await handleOf(record, part, false).then(
    (handle) => handle.getFile(),
    () => null,
  );
  return stored?.size ? new Blob(await Array.fromAsync(ciphered(record, part, stored))) : null;
}

/** @param {Record} record @param {number} part @param {boolean} create */
async function handleOf({ id }, part, create) {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(id, { create });
  return folder.getFileHandle(String(part), { create });
}

/**
 * Encrypts or decrypts, which are the same in AES's counter mode. No two chunks share a counter.
 * @param {Record} record @param {number} part @param {Blob} blob
 */
async function* ciphered({ secret }, part, blob) {
  const key = await crypto.subtle.importKey("raw", new Uint8Array(secret), "AES-CTR", false, ["encrypt"]);
  for (let start = 0; start < blob.size; start += CHUNK_BYTES) {
    const counter = new Uint32Array([part, start / CHUNK_BYTES, 0, 0]);
    const chunk = await blob.slice(start, start + CHUNK_BYTES).arrayBuffer();
    yield new Blob([await crypto.subtle.encrypt({ name: "AES-CTR", counter, length: 64 }, key, chunk)]);
  }
}
