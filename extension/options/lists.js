// The three lists on the options page: "Always on" sites, known terms and language indexes.

/** @import { LanguageStatus } from "../shared/types.js" */
import { accessTo, addSite, hostsOf, isWikipedia, removeSite } from "../shared/sites.js";
import { isHostName, loadKnownTerms, loadSettings, saveKnownTerm } from "../shared/storage.js";
import { counted } from "../shared/text.js";
import { button, byId, el, fill, iconButton, inputById, updateRows } from "../ui/dom.js";
import { downloadButton, withFailure } from "../ui/index-offer.js";
import { downloadView } from "../ui/notices.js";

/** A shorter list needs no search box. */
const LONG_LIST = 10;
const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });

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
  if (!(await addSite(host))) return `${host} was not added, because the browser did not get your permission.`;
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
  // There is no switch to revoke this: Chrome would also revoke access to Wikipedia and the server.
  byId("every-site").hidden = !(await chrome.permissions.contains(accessTo("*")));
  const rows = (await loadSettings()).sites.map(async (host) =>
    el(
      "li",
      {},
      el("span", {}, host),
      !(await chrome.permissions.contains(accessTo(...hostsOf(host)))) &&
        button("Allow access", "", () => addSite(host)),
      iconButton("close", `Remove ${host}`, () => {
        inputById("site").focus();
        removeSite(host);
      }),
    ),
  );
  fill(byId("sites"), ...(await Promise.all(rows)));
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
  const others = languages.filter(({ code }) => code !== "en").map(withFailure);
  byId("languages-section").hidden = others.length === 0;
  /** @param {LanguageStatus} changed */
  const show = (changed) => showIndexes(others.map((other) => (other.code === changed.code ? changed : other)));
  updateRows(byId("languages"), others, (language) => {
    const { code, name, wiki, articles, download } = language;
    const canStart = articles === 0 && (!download || download.state === "failed");
    return el(
      "li",
      { "data-language": code },
      el("span", {}, name),
      articles > 0 && el("span", { class: "muted" }, counted(articles, "article")),
      articles === 0 && download && downloadView(download, wiki),
      canStart && downloadButton(language, show),
    );
  });
}
