// The three lists on the options page: "Always on" sites, known terms and language indexes.

/** @import { LanguageStatus } from "../shared/types.js" */
import { readableHost } from "../shared/addresses.js";
import { replaceableSignal } from "../shared/signals.js";
import { accessTo, addSite, hostsOf, isWikipedia, removeSite } from "../shared/sites.js";
import { isHostName, loadKnownTerms, loadSettings, saveKnownTerm } from "../shared/storage.js";
import { counted } from "../shared/text.js";
import { button, byId, el, fill, iconButton, inputById, updateRows } from "../ui/dom.js";
import { downloadControl } from "../ui/download.js";

/** A shorter list needs no search box. */
const LONG_LIST = 10;
const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });
/** @type {Map<string, (language: LanguageStatus) => void>} by language: updates the download in its row */
const downloadRows = new Map();
const nextSiteList = replaceableSignal();

export function setUpSiteList() {
  byId("add-site").addEventListener("submit", async (event) => {
    event.preventDefault();
    byId("site-message").textContent = await addTypedSite(inputById("site").value.trim());
  });
  chrome.storage.local.onChanged.addListener(renderSites);
  chrome.permissions.onAdded.addListener(renderSites);
  chrome.permissions.onRemoved.addListener(renderSites);
  renderSites();
}

/**
 * Adds a site to the list.
 * @param {string} typed a host name or any address on the site @returns {Promise<string>} what went wrong
 */
async function addTypedSite(typed) {
  const host = hostIn(typed);
  if (!host) return `“${typed}” is not a site’s address. Try something like example.org.`;
  if (isWikipedia(host)) return "Wikipedia has its own switch, above.";
  if (!(await addSite(host)))
    return `${readableHost(host)} was not added, because the browser did not get your permission.`;
  inputById("site").value = "";
  return "";
}

/**
 * Returns the host name in what was typed, or null if it is not a site's address.
 * @param {string} typed @returns {string | null}
 */
function hostIn(typed) {
  const hasScheme = typed.includes("://");
  const url = URL.parse(hasScheme ? typed : `https://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || !isHostName(url.hostname)) return null;
  const host = url.hostname;
  // The parser reads "42" as the address 0.0.0.42.
  if (/^[\d.]+$/.test(host)) return typed.includes(host) ? host : null;
  // A single word is a machine on the local network only if it is written as an address.
  return /\.[a-z][^.]+$/.test(host) || host === "localhost" || hasScheme ? host : null;
}

async function renderSites() {
  const signal = nextSiteList();
  // There is no switch to revoke this: Chrome would also revoke access to Wikipedia and the server.
  byId("every-site").hidden = !(await chrome.permissions.contains(accessTo("*")));
  const sites = await Promise.all((await loadSettings()).sites.map(withPermissions));
  if (!signal.aborted) updateRows(byId("sites"), sites, siteRow);
}

/** @param {string} site */
async function withPermissions(site) {
  const permitted = await Promise.all(hostsOf(site).map((host) => chrome.permissions.contains(accessTo(host))));
  return { site, permitted };
}

/** Builds a site's row, which says if the browser withholds a permission. @param {{site: string, permitted: boolean[]}} access */
function siteRow({ site, permitted }) {
  // Release 0.1.0 asked for one host, not for the site with and without "www".
  const missing = hostsOf(site).find((_, at) => !permitted[at]);
  const lack = missing && permitted.includes(true) ? `Not highlighted on ${readableHost(missing)}` : "Not highlighted";
  return el(
    "li",
    {},
    el(
      "span",
      {},
      el("span", { title: site }, readableHost(site)),
      missing && el("small", { class: "muted" }, `${lack} until you allow access.`),
    ),
    missing && button("Allow access", "", () => addSite(site)),
    iconButton("close", `Remove ${readableHost(site)}`, () => {
      inputById("site").focus();
      removeSite(site);
    }),
  );
}

export function setUpKnownList() {
  byId("known-filter").addEventListener("input", renderKnownTerms);
  chrome.storage.local.onChanged.addListener((changes) => "known" in changes && renderKnownTerms());
  renderKnownTerms();
}

async function renderKnownTerms() {
  const terms = (await loadKnownTerms()).sort((a, b) => a.text.localeCompare(b.text));
  byId("known-note").textContent = terms.length
    ? `${counted(terms.length, "term")} hidden on every page.`
    : "None yet. Choose “I know this” on a term’s card, and it is hidden on every page.";
  const filter = inputById("known-filter");
  filter.hidden = terms.length < LONG_LIST && !filter.value;
  const rows = terms
    .filter((term) => term.text.toLowerCase().includes(filter.value.trim().toLowerCase()))
    .map((term) => {
      const restore = button("Show again", "quiet", () => {
        byId("known-heading").focus();
        saveKnownTerm(term, false);
      });
      restore.setAttribute("aria-label", `Show again: ${term.text}`);
      const language =
        term.language !== "en" && el("span", { class: "muted" }, ` (${LANGUAGE_NAMES.of(term.language)})`);
      return el(
        "li",
        {},
        el("span", {}, el("span", { dir: "auto", lang: term.language }, term.text), language),
        restore,
      );
    });
  fill(byId("known"), ...rows);
}

/**
 * Lists the index of each language but English, with a download button even if the offer was refused.
 * @param {LanguageStatus[]} languages
 */
export function showIndexes(languages) {
  const others = languages.filter(({ code }) => code !== "en");
  byId("languages-section").hidden = others.length === 0;
  updateRows(byId("languages"), others, languageRow, ({ code, articles }) => `${code} ${articles}`);
  for (const language of others) downloadRows.get(language.code)?.(language);
}

/** @param {LanguageStatus} language */
function languageRow({ code, name, articles }) {
  const control = downloadControl((answer) => control.show(answer));
  downloadRows.set(code, control.show);
  const state = articles > 0 ? el("span", { class: "muted" }, counted(articles, "article")) : control.view;
  return el("li", { "data-language": code }, el("span", {}, name), state);
}
