// The background script's own records, in IndexedDB. Unlike chrome.storage.local, no content script can read it.
// Each value is a Blob, which gets a file of its own. Any other would linger in the database's log once deleted.

/** @import { Change } from "../../shared/notebook.js" */

const FORMAT_VERSION = 1;

/**
 * Runs one transaction, and resolves once it is on disk.
 * @param {"outbox" | "records"} name @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest | undefined} work @returns {Promise<any>} the request's result
 */
async function transact(name, mode, work) {
  const opening = indexedDB.open("notebook", FORMAT_VERSION);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("outbox", { autoIncrement: true }).createIndex("id", "id");
    opening.result.createObjectStore("records");
  };
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(name, mode, { durability: "strict" });
    const request = work(transaction.objectStore(name));
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

/** @param {unknown} value */
const packed = (value) => new Blob([JSON.stringify(value)]);

/** @param {Blob} [blob] */
const unpacked = async (blob) => blob && JSON.parse(await blob.text());

/** @param {"secret" | "synced" | "topics" | "refusals"} name */
export const readRecord = (name) => transact("records", "readonly", (store) => store.get(name)).then(unpacked);

/** @param {Parameters<typeof readRecord>[0]} name @param {unknown} value */
export const writeRecord = (name, value) => transact("records", "readwrite", (store) => store.put(packed(value), name));

/** @returns {Promise<Change[]>} oldest first */
export async function waitingChanges() {
  /** @type {{blob: Blob}[]} */
  const rows = await transact("outbox", "readonly", (store) => store.getAll());
  return Promise.all(rows.map(({ blob }) => unpacked(blob)));
}

/** @param {Change[]} changes */
export const addChanges = (changes) =>
  transact("outbox", "readwrite", (store) =>
    changes.map((change) => store.add({ id: change.id, blob: packed(change) })).at(-1),
  );

/** @param {Change[]} changes */
export const removeChanges = (changes) =>
  transact("outbox", "readwrite", (store) => {
    for (const { id } of changes) {
      const finding = store.index("id").getKey(id);
      finding.onsuccess = () => finding.result !== undefined && store.delete(finding.result);
    }
    return undefined;
  });
