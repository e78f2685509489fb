// Saves a file as a download.

/** @param {string} download the file's name @param {BlobPart} content @param {string} type */
export function save(download, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves a file that the server made, and returns what to tell the user. @param {import("../shared/notebook.js").Download} file */
export function saveDownload({ name, type, data, summary }) {
  save(
    name,
    Uint8Array.from(atob(data), (character) => character.charCodeAt(0)),
    type,
  );
  return `Saved “${name}”: ${summary}`;
}
