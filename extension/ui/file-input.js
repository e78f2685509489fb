// Takes a file that is picked or dropped, in the sidebar and the reading view.

import { byId, inputById } from "./dom.js";

/** @param {(file: File) => void} open */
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
