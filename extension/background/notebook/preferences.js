// Keeps the options and known terms the same in the browser and in the notebook. Whatever differs from the last
// agreed values has changed in this browser, so a change made while the server is away needs no queue.

/** @import { Edit, NotebookState } from "../../shared/notebook.js" */
/** @import { KnownTerm } from "../../shared/types.js" */
/** @import { Call } from "./connection.js" */
import { changeSettings, loadStored, saveKnownTerms } from "../../shared/storage.js";
import { readRecord, writeRecord } from "./database.js";

/** @typedef {Map<string, any>} Values each option, item of a list and known term, under a name of its own */

/** The settings that are lists, and the prefix of their items' names. */
const LISTS = { sites: "site:", refusedIndexes: "refused-index:" };
const LOCAL_ONLY = ["version", "port"];
const KNOWN = "known:";
const BATCH = 1000;

/** @param {Call} call @returns {Promise<NotebookState>} */
export async function syncPreferences(call) {
  const [{ values: local, isStored }, synced] = await Promise.all([localValues(), readRecord("synced")]);
  /** @type {NotebookState} */
  let state = await call("state", {});
  // What was stored before this notebook was first met is only added to it, and never beats an edit.
  const isNew = synced?.notebook !== state.notebook;
  const [theirs, agreed] = [remoteValues(state), new Map(synced?.values)];
  const edits = isNew
    ? [...local].flatMap(([name, value]) => (theirs.has(name) ? [] : editOf(name, value, value)))
    : differing(agreed, local)
        .filter(isStored)
        .map((name) => editOf(name, local.get(name), agreed.get(name)));
  const changes = edits.map((edit) => ({ ...edit, id: crypto.randomUUID(), at: isNew ? 0 : Date.now() }));
  const refused = new Set();
  for (let first = 0; first < changes.length; first += BATCH) {
    const batch = changes.slice(first, first + BATCH);
    const { results } = await call("changes", { changes: batch });
    for (const [at, change] of batch.entries()) if (results[at].status !== "saved") refused.add(nameOf(change));
  }
  if (changes.length > 0) state = await call("state", {});

  const values = remoteValues(state);
  const changedMeanwhile = differing(local, (await localValues()).values);
  const incoming = differing(local, values).filter((name) => !changedMeanwhile.includes(name) && !refused.has(name));
  await adopt(incoming, values, local);
  if (isNew || differing(agreed, values).length > 0)
    await writeRecord("synced", { notebook: state.notebook, values: [...values] });
  return state;
}

/**
 * Only what is stored counts, since a default is nobody's choice. `isStored` tells an item that the reader removed from
 * one whose whole list has been lost, which must come back.
 */
async function localValues() {
  const { settings, terms } = await loadStored();
  const values = knownValues(terms ?? []);
  for (const [name, value] of Object.entries(settings)) {
    const prefix = Reflect.get(LISTS, name);
    if (prefix) for (const item of Array.isArray(value) ? value : []) values.set(prefix + item, true);
    else if (!LOCAL_ONLY.includes(name)) values.set(name, value);
  }
  /** @param {string} name */
  const isStored = (name) =>
    values.has(name) || Array.isArray(name.startsWith(KNOWN) ? terms : settings[listOf(name)[0] ?? ""]);
  return { values, isStored };
}

/** @param {NotebookState} state @returns {Values} */
function remoteValues({ options, known }) {
  return new Map([...Object.entries(options), ...knownValues(known)]);
}

/** @param {KnownTerm[]} terms @returns {Values} */
function knownValues(terms) {
  return new Map(
    terms.map(({ key, text, language, other_keys }) => [
      nameOf({ key, language }),
      { key, text, language, other_keys: Array.isArray(other_keys) ? other_keys : [] },
    ]),
  );
}

/** @param {Record<string, any>} item an option's edit, or a term */
function nameOf({ name, language, key }) {
  return name ?? `${KNOWN}${language} ${key}`;
}

/** @param {Values} a @param {Values} b */
function differing(a, b) {
  const names = new Set([...a.keys(), ...b.keys()]);
  return [...names].filter((name) => JSON.stringify(a.get(name)) !== JSON.stringify(b.get(name)));
}

/** @param {string} name @param {any} value undefined if it was removed @param {any} before @returns {Edit} */
function editOf(name, value, before) {
  if (name.startsWith(KNOWN)) return { op: "know", ...(value ?? before), known: Boolean(value) };
  return { op: "option", name, value: value ?? null };
}

/** Stores the notebook's values of some names. @param {string[]} names @param {Values} values @param {Values} local */
async function adopt(names, values, local) {
  const [terms, options] = [true, false].map((is) => names.filter((name) => name.startsWith(KNOWN) === is));
  if (terms.length > 0)
    await saveKnownTerms(terms.map((name) => [values.get(name) ?? local.get(name), values.has(name)]));
  if (options.length > 0)
    await changeSettings((stored) => options.reduce((now, name) => withOption(now, name, values.get(name)), stored));
}

/** The list that a name is an item of, and its prefix. @param {string} name */
function listOf(name) {
  return Object.entries(LISTS).find(([, prefix]) => name.startsWith(prefix)) ?? [];
}

/** @param {Record<string, any>} settings @param {string} name @param {unknown} value */
function withOption(settings, name, value) {
  const [list, prefix] = listOf(name);
  if (!list || !prefix) return LOCAL_ONLY.includes(name) ? settings : { ...settings, [name]: value };
  const item = name.slice(prefix.length);
  const others = Array.isArray(settings[list]) ? settings[list].filter((other) => other !== item) : [];
  return { ...settings, [list]: value ? [...others, item] : others };
}
