/** Why a tab cannot be highlighted, for each kind of closed page (see shared/tab-access.js). */
export const WHY_CLOSED = {
  pdf: "The browser’s PDF viewer cannot be highlighted, but Skimlight can show the text in a page of its own.",
  "private-pdf": "In a private window a PDF cannot be highlighted. Skimlight can summarise it in the sidebar.",
  "local-pdf": "The browser does not hand a PDF on your disk to Skimlight, so you must choose it or drop it.",
  forbidden: "The browser keeps extensions out of this page, so it cannot be highlighted. Lookup still works.",
  file: "The browser has not let Skimlight read local files. Allow that on its extensions page, or drop the file on the sidebar.",
  locked:
    "Skimlight reads a page only when you ask: click its toolbar button. The browser’s own pages can never be read.",
  empty: "The reading view has no text yet.",
};
