// Reads and writes the records in chrome.storage.local. docs/extension.md describes their format.

/** @import { AlwaysAsk, Colour, KnownTerm, Settings } from "./types.js" */
import { MAX_SKIM } from "./skim.js";

const FORMAT_VERSION = 1;
/** Version 1 named no languages, and all its terms are English. */
const KNOWN_VERSION = 2;

export const DEFAULT_PORT = 7411;
export const MAX_DENSITY = 5;
/** @type {Colour[]} */
export const COLOURS = ["yellow", "green", "blue", "pink"];
/** @type {AlwaysAsk[]} */
export const ALWAYS_ASK = ["never", "when-missing", "wikipedia", "everywhere"];

/** @param {unknown} value @param {number} highest */
const isFromOneTo = (value, highest) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= highest;

/** @param {unknown} value */
export const isPort = (value) => isFromOneTo(value, 65535);

/** @param {unknown} value */
export const isHostName = (value) => typeof value === "string" && /^[a-z0-9_-]+(\.[a-z0-9_-]+)*$/.test(value);

/** @param {unknown} value */
const isLanguage = (value) => typeof value === "string" && /^[a-z]{2,3}$/.test(value);

/**
 * Loads the settings. A damaged field falls back to its default without affecting the others.
 * @returns {Promise<Settings>}
 */
export async function loadSettings() {
  const stored = await loadRecord("settings");
  return {
    port: isPort(stored.port) ? stored.port : DEFAULT_PORT,
    wikipedia: stored.wikipedia !== false,
    sites: Array.isArray(stored.sites) ? stored.sites.filter(isHostName) : [],
    colour: COLOURS.includes(stored.colour) ? stored.colour : "yellow",
    density: isFromOneTo(stored.density, MAX_DENSITY) ? stored.density : 3,
    skim: isFromOneTo(stored.skim, MAX_SKIM) ? stored.skim : 1,
    alwaysAsk: ALWAYS_ASK.includes(stored.alwaysAsk) ? stored.alwaysAsk : "never",
    language: isLanguage(stored.language) ? stored.language : "en",
    refusedIndexes: Array.isArray(stored.refusedIndexes) ? stored.refusedIndexes.filter(isLanguage) : [],
    refusedModel: stored.refusedModel === true,
  };
}

/** @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return changeRecord("settings", () => changes);
}

/** Returns what is stored, with no defaults. `terms` is null if there is no list at all. */
export async function loadStored() {
  const [settings, known] = await Promise.all([loadRecord("settings"), loadRecord("known")]);
  return { settings, terms: Array.isArray(known.terms) ? termsIn(known) : null };
}

/** @param {(stored: Record<string, any>) => object} change */
export function changeSettings(change) {
  return changeRecord("settings", change);
}

/** @returns {Promise<KnownTerm[]>} */
export async function loadKnownTerms() {
  return termsIn(await loadRecord("known")).map(({ key, text, language, other_keys }) => ({
    key,
    text,
    language,
    other_keys: Array.isArray(other_keys) ? other_keys : [],
  }));
}

/** @param {KnownTerm} term @param {boolean} known */
export function saveKnownTerm(term, known) {
  return saveKnownTerms([[term, known]]);
}

/** @param {[term: KnownTerm, known: boolean][]} changes */
export function saveKnownTerms(changes) {
  const changed = new Set(changes.map(([{ language, key }]) => `${language} ${key}`));
  const added = changes.flatMap(([{ key, text, language, other_keys }, known]) =>
    known ? { key, text, language, ...(other_keys?.length && { other_keys }) } : [],
  );
  return changeRecord("known", (record) => {
    const terms = [...termsIn(record).filter(({ language, key }) => !changed.has(`${language} ${key}`)), ...added];
    return { version: Math.max(KNOWN_VERSION, Number(record.version) || 0), terms };
  });
}

/**
 * Whether a value is one line with no backticks, so that it can be shown as a command.
 * @param {unknown} value @returns {value is string}
 */
const isCommand = (value) => typeof value === "string" && /^[^`\p{Cc}]{1,1000}$/u.test(value);

/** @returns {Promise<string | null>} what runs Skimlight on this computer, if a server has ever said */
export async function loadCommand() {
  const { command } = await loadRecord("server");
  return isCommand(command) ? command : null;
}

/** @param {unknown} command */
export async function saveCommand(command) {
  if (isCommand(command) && command !== (await loadCommand())) await changeRecord("server", () => ({ command }));
}

/**
 * Returns a record's valid terms. Those from version 1 have no language, and are English.
 * @param {Record<string, any>} record @returns {KnownTerm[]}
 */
function termsIn({ terms }) {
  if (!Array.isArray(terms)) return [];
  return terms
    .filter((term) => typeof term?.key === "string" && typeof term.text === "string")
    .map((term) => ({ ...term, language: isLanguage(term.language) ? term.language : "en" }));
}

/** @param {string} name @returns {Promise<Record<string, any>>} */
async function loadRecord(name) {
  const record = (await chrome.storage.local.get(name))[name];
  return record && typeof record === "object" && !Array.isArray(record) ? record : {};
}

let lastChange = Promise.resolve();

/**
 * Updates a record. Writes are queued so that none is lost, and fields from a later release are kept.
 * @param {string} name @param {(record: Record<string, any>) => object} change
 */
function changeRecord(name, change) {
  const write = async () => {
    const record = await loadRecord(name);
    await chrome.storage.local.set({ [name]: { version: FORMAT_VERSION, ...record, ...change(record) } });
  };
  lastChange = lastChange.then(write, write);
  return lastChange;
}
