// What the sidebar and the reading view show when they have no text: a prompt, and the file picker.

/** @import { Prompt } from "../shared/types.js" */
import { readableHost } from "../shared/addresses.js";
import { accessTo } from "../shared/sites.js";
import { button, byId, el, fill, inputById } from "./dom.js";

/** Shows in `#prompt` what there is to do, in place of a text. @param {Prompt | null} prompt @param {string} [hint] */
export function showPrompt(prompt, hint) {
  byId("prompt").hidden = !prompt;
  if (!prompt) return;
  const { heading, text, actions = [], isBusy } = prompt;
  fill(
    byId("prompt"),
    el("img", { src: "../icons/icon.svg", alt: "", width: "40", height: "40" }),
    el("h2", {}, heading),
    el("p", { class: "muted" }, text),
    isBusy && el("progress", { "aria-label": heading }),
    ...actions.map(({ label, run, isMain }) => button(label, isMain ? "primary" : "", run)),
    hint && el("p", { class: "muted" }, hint),
  );
}

/**
 * Builds the prompt that asks for permission to fetch a file from its site.
 * @param {string} url @param {() => unknown} retry @returns {Prompt}
 */
export function permissionPrompt(url, retry) {
  const { hostname } = new URL(url);
  const run = async () => (await chrome.permissions.request(accessTo(hostname))) && retry();
  return {
    heading: "May Skimlight fetch this file?",
    text: "The browser asks once for each site. You can also save the file and drop it here.",
    actions: [{ label: `Allow ${readableHost(hostname)}`, run, isMain: true }],
  };
}

/** Calls `open` with each file that is picked or dropped. @param {(file: File) => void} open */
export function setUpFileInput(open) {
  const picker = inputById("file");
  picker.accept = ".pdf,.epub,.html,.htm,.md,.markdown,.txt";
  byId("open-file").addEventListener("click", pickFile);
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    if (event.dataTransfer?.files[0]) open(event.dataTransfer.files[0]);
  });
}

export function pickFile() {
  inputById("file").click();
}
