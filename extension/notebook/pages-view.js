// Lists a topic's pages, each with its marks.

/** @import { Edit, PageLink, Topic } from "../shared/notebook.js" */
import { readableHost } from "../shared/addresses.js";
import { button, byId, el, link, updateRows } from "../ui/dom.js";
import { showMarks } from "../ui/mark-view.js";
import { confirmFinal, download } from "./actions.js";

/** @param {Topic} topic @param {(edit: Edit) => Promise<boolean>} send */
export function showPages({ pages, marks }, send) {
  const list = byId("pages");
  updateRows(
    list,
    pages,
    (page) => pageRow(page, send),
    ({ page, title }) => `${page} ${title}`,
  );
  const byPage = Map.groupBy(marks, ({ page }) => page);
  for (const [at, { page }] of pages.entries())
    showMarks(/** @type {HTMLElement} */ (list.children[at].lastChild), byPage.get(page) ?? [], send);
}

/** @param {PageLink} link @param {(edit: Edit) => Promise<boolean>} send */
function pageRow({ page, url, title }, send) {
  const hints = { placeholder: "Move to a topic", "aria-label": `Move ${title} to a topic`, list: "topic-names" };
  const move = el("input", { class: "field move", type: "text", maxlength: "200", autocomplete: "off", ...hints });
  move.addEventListener("change", () => move.value.trim() && send({ op: "move", page, topic: move.value.trim() }));
  const forget = async () => {
    if (await confirmFinal(`Delete “${title}”, with its text, marks and notes?`)) send({ op: "forget", page });
  };
  return el(
    "li",
    {},
    el("h3", { dir: "auto" }, link(title, url)),
    el(
      "div",
      { class: "tools" },
      el("span", {}, readableHost(URL.parse(url)?.hostname ?? "") || "A file"),
      button("Anki deck", "inline", () => download("notebook/sheet", { format: "apkg", page })),
      button("Delete", "inline forget", forget),
      move,
    ),
    el("ol", { class: "marks" }),
  );
}
