import { isPort, saveSettings } from "../shared/storage.js";
import { byId, inputById } from "../ui/dom.js";

const TYPING_PAUSE_MS = 1000;
/** A lower number is most likely the start of a longer one, so it waits for Enter. */
const FIRST_USUAL_PORT = 1024;

/** Saves the port on Enter, when typing pauses, and when the page is left. @param {() => void} onSaved */
export function setUpPortField(onSaved) {
  const field = inputById("port");
  let timer = 0;
  const stopWaiting = () => {
    clearTimeout(timer);
    timer = 0;
  };
  const save = async () => {
    const port = field.valueAsNumber;
    clearTimeout(timer);
    byId("port-message").textContent = isPort(port) ? "" : "Not saved: a port is a whole number from 1 to 65535.";
    if (!isPort(port)) return stopWaiting();
    await saveSettings({ port });
    if (port === field.valueAsNumber) stopWaiting();
    onSaved();
  };
  field.addEventListener("change", save);
  field.addEventListener("input", () => {
    stopWaiting();
    if (field.valueAsNumber >= FIRST_USUAL_PORT) timer = setTimeout(save, TYPING_PAUSE_MS);
  });
  const handOver = () => {
    const port = field.valueAsNumber;
    if (timer && isPort(port)) chrome.runtime.sendMessage({ type: "save-port", port });
  };
  for (const leaving of ["beforeunload", "visibilitychange"]) addEventListener(leaving, handOver);
}
