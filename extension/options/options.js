import { paint } from "../content/painter.js";
import { takingTurns } from "../shared/signals.js";
import { ALWAYS_ASK, COLOURS, loadSettings, saveSettings } from "../shared/storage.js";
import { byId, el, fill, inputById } from "../ui/dom.js";
import { showServerStatus } from "../ui/server-status.js";
import { showShortcuts } from "../ui/shortcuts.js";
import { showIndexes } from "./index-list.js";
import { setUpKnownList } from "./known-list.js";
import { setUpPortField } from "./port-field.js";
import { setUpSiteList } from "./site-list.js";

const port = inputById("port");
const density = inputById("density");
const wikipedia = inputById("wikipedia");
const nextServerCheck = takingTurns();

const samples = [...document.querySelectorAll("[data-strength]")].map((sample) => {
  const range = new Range();
  range.selectNodeContents(sample.childNodes[0]);
  return { range, strength: Number(sample.getAttribute("data-strength")) };
});

async function render() {
  const settings = await loadSettings();
  if (document.activeElement !== port) port.valueAsNumber = settings.port;
  if (document.activeElement !== density) density.valueAsNumber = settings.density;
  wikipedia.checked = settings.wikipedia;
  inputById(settings.colour).checked = true;
  inputById(`ask-${settings.alwaysAsk}`).checked = true;
  paint(samples, settings.colour);
}

const choices = COLOURS.map((colour) => {
  const choice = el("input", { type: "radio", name: "colour", id: colour });
  choice.addEventListener("change", () => saveSettings({ colour }));
  return el("label", {}, choice, colour);
});
fill(byId("colours"), ...choices);

for (const alwaysAsk of ALWAYS_ASK) {
  byId(`ask-${alwaysAsk}`).addEventListener("change", () => saveSettings({ alwaysAsk }));
}
density.addEventListener("input", () => saveSettings({ density: density.valueAsNumber }));
wikipedia.addEventListener("change", () => saveSettings({ wikipedia: wikipedia.checked }));
const checkServer = () =>
  showServerStatus(byId("server"), nextServerCheck(), (status) => showIndexes(status?.languages ?? []));
setUpPortField(checkServer);

chrome.storage.local.onChanged.addListener(render);
render();
setUpSiteList();
setUpKnownList();
checkServer();
showShortcuts(byId("shortcuts"));
