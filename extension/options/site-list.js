import { accessTo, addSite, isWikipedia, removeSite } from "../shared/sites.js";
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
  const host = URL.parse(typed.includes("://") ? typed : `https://${typed}`)?.hostname ?? "";
  if (!isHostName(host)) return `“${typed}” is not a site’s address. Try something like example.org.`;
  if (isWikipedia(host)) return "Wikipedia has its own switch, above.";
  if (!(await addSite(host))) return `${host} was not added, because the browser did not get your permission.`;
  inputById("site").value = "";
  return "";
}

async function render() {
  // No switch takes this back: Chrome would take Wikipedia and the server away with it.
  byId("every-site").hidden = !(await chrome.permissions.contains(accessTo("*")));
  const rows = (await loadSettings()).sites.map(async (host) =>
    el(
      "li",
      {},
      el("span", {}, host),
      !(await chrome.permissions.contains(accessTo(host))) && button("Allow access", "", () => addSite(host)),
      iconButton("close", `Remove ${host}`, () => {
        inputById("site").focus();
        removeSite(host);
      }),
    ),
  );
  fill(byId("sites"), ...(await Promise.all(rows)));
}
