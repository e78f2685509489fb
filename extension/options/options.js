// The options page.

import { paint } from "../content/painter.js";
import { replaceableSignal } from "../shared/signals.js";
import { ALWAYS_ASK, COLOURS, isPort, loadSettings, saveSettings } from "../shared/storage.js";
import { byId, el, fill, inputById } from "../ui/dom.js";
import { showServerStatus } from "../ui/server-status.js";
import { showShortcuts } from "../ui/shortcuts.js";
import { setUpKnownList, setUpSiteList, showIndexes } from "./lists.js";
import { setUpNotebookSection } from "./notebook-section.js";

const TYPING_PAUSE_MS = 1000;
/** A lower number is most likely the start of a longer one, so it waits for Enter. */
const FIRST_USUAL_PORT = 1024;

const port = inputById("port");
const density = inputById("density");
const wikipedia = inputById("wikipedia");
const nextServerCheck = replaceableSignal();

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
setUpNotebookSection();
checkServer();
showShortcuts(byId("shortcuts"));

/** Saves the port on Enter, when typing pauses, and when the page is left. @param {() => void} onSaved */
function setUpPortField(onSaved) {
  let timer = 0;
  const stopWaiting = () => {
    clearTimeout(timer);
    timer = 0;
  };
  const save = async () => {
    const value = port.valueAsNumber;
    clearTimeout(timer);
    byId("port-message").textContent = isPort(value) ? "" : "Not saved: a port is a whole number from 1 to 65535.";
    if (!isPort(value)) return stopWaiting();
    await saveSettings({ port: value });
    if (value === port.valueAsNumber) stopWaiting();
    onSaved();
  };
  port.addEventListener("change", save);
  port.addEventListener("input", () => {
    stopWaiting();
    if (port.valueAsNumber >= FIRST_USUAL_PORT) timer = setTimeout(save, TYPING_PAUSE_MS);
  });
  const handOver = () => {
    const value = port.valueAsNumber;
    if (timer && isPort(value)) chrome.runtime.sendMessage({ type: "save-port", port: value });
  };
  for (const leaving of ["beforeunload", "visibilitychange"]) addEventListener(leaving, handOver);
}
