import { accessTo, addSite, hostsOf, isWikipedia, removeSite } from "../shared/sites.js";
import { isHostName, loadSettings } from "../shared/storage.js";
import { button, byId, el, fill, iconButton, inputById } from "../ui/dom.js";

export function setUpSiteList() {
  byId("add-site").addEventListener("submit", async (event) => {
    event.preventDefault();
    byId("site-message").textContent = await add(inputById("site").value.trim());
  });
  chrome.storage.local.onChanged.addListener(render);
  chrome.permissions.onAdded.addListener(render);
  chrome.permissions.onRemoved.addListener(render);
  render();
}

/** @param {string} typed a host name or any address on the site @returns {Promise<string>} what went wrong */
async function add(typed) {
  const host = hostIn(typed);
  if (!host) return `“${typed}” is not a site’s address. Try something like example.org.`;
  if (isWikipedia(host)) return "Wikipedia has its own switch, above.";
  if (!(await addSite(host))) return `${host} was not added, because the browser did not get your permission.`;
  inputById("site").value = "";
  return "";
}

/** @param {string} typed @returns {string | null} */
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

async function render() {
  // No switch takes this back: Chrome would take Wikipedia and the server away with it.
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
