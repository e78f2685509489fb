// The sample page, where the welcome page ends. No content script runs in an extension's own page, so it starts the
// same code itself, and answers the popup and the sidebar as the reading view does.

/** @import { PageStatus, PageUpdate } from "../shared/types.js" */
import { anchored } from "../content/anchoring.js";
import { FrameController } from "../content/frame-controller.js";
import { listenForCommands } from "../content/main.js";
import { readPage } from "../content/page-reader.js";
import { Passages } from "../content/passages.js";
import { onOwnConnection } from "../shared/broadcast-ports.js";
import { fileName } from "../shared/kept-text.js";
import { openSidebar } from "../shared/panels.js";
import { Preferences } from "../shared/preferences.js";
import { inspect } from "../shared/tab-access.js";
import { byId } from "../ui/dom.js";
import { SearchBox } from "../ui/search-box.js";
import { showServerNotices } from "../ui/server-status.js";

const tab = /** @type {chrome.tabs.Tab & {id: number}} */ (await chrome.tabs.getCurrent());
const page = anchored(readPage(document));
const read = async () => page;
const host = { isAutomatic: () => true, name: () => fileName("sample", null), read };
const controller = new FrameController(await Preferences.open(tab.incognito), host);
const passages = new Passages({ wholeText: async () => page.document, turnTo: read });

onOwnConnection(tab.id, (port) => controller.addViewer(port));
chrome.runtime.onMessage.addListener(({ type }, _, respond) => {
  if (type === "inspect") respond({ ...inspect(), isReady: true, url: "" });
});
listenForCommands(controller, passages);

/** @type {PageStatus["notices"]} */
let notices = [];
const renderNotices = showServerNotices({
  // The welcome page has told of a missing index, and nothing here needs one.
  notices: () => notices.filter(({ code }) => code !== "no-index"),
  language: () => "en",
  refresh: () => controller.handleCommand({ type: "refresh" }),
  isPrivate: tab.incognito,
});
/** @param {PageUpdate} update */
const postMessage = (update) => {
  if (update.type === "status") notices = update.status.notices;
  renderNotices();
};
controller.addViewer({ name: "toolbar", postMessage, disconnect() {}, onDisconnect: { addListener() {} } });

const text = { wholeText: () => passages.wholeText(), showPassage: passages.show.bind(passages) };
const search = new SearchBox({
  isPrivate: tab.incognito,
  text: () => text,
  url: () => "",
  language: () => "en",
  // The box selects its words, which the popup and the sidebar would take for the page's selection.
  onSearch() {
    search.field.selectionStart = search.field.value.length;
  },
});
byId("card").addEventListener("click", () => controller.handleCommand({ type: "step", by: 1 }));
byId("question").addEventListener("click", () => search.searchSelection(byId("question").textContent ?? ""));
byId("sidebar").addEventListener("click", () => openSidebar(tab));
