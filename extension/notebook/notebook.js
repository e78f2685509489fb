// The notebook page: lists the topics, and shows the one that the address's fragment names.

/** @import { Edit, Topic } from "../shared/notebook.js" */
import { request } from "../shared/client.js";
import { noticeOf } from "../shared/problem.js";
import { replaceableSignal } from "../shared/signals.js";
import { counted, oneLine } from "../shared/text.js";
import { button, byId, el, fill, inputById, updateRows } from "../ui/dom.js";
import { inlineNotice } from "../ui/notices.js";
import { StandingView } from "../ui/standing.js";
import { confirmFinal, download, restore } from "./actions.js";
import { showGlossary } from "./glossary-view.js";
import { showPages } from "./pages-view.js";
import { setUpQuestion } from "./question.js";

/** @type {{name: string, pages: number}[]} */
let topics = [];
/** @type {Topic | null} */
let topic = null;
const nextLoad = replaceableSignal();
const loadFailure = el("p");
const clearAnswers = setUpQuestion(() => topic?.name ?? "");
const standing = new StandingView(byId("standing"), (overview) => {
  ({ topics } = overview);
  byId("empty").hidden = topics.length > 0 || Boolean(overview.problem);
  fill(byId("topic-names"), ...topics.map(({ name }) => el("option", { value: name })));
  // What is on show stays while the server is away, and can still be edited.
  if (!overview.problem) load();
});

/** @param {Edit} edit */
const send = (edit) => standing.send([edit]);

async function load() {
  const signal = nextLoad();
  /** @param {string} name */
  const isNamed = (name) =>
    name.toLowerCase() === new URLSearchParams(`n=${location.hash.slice(1)}`).get("n")?.toLowerCase();
  const wanted =
    topics.find(({ name }) => isNamed(name)) ?? topics.find(({ name }) => name === topic?.name) ?? topics[0];
  try {
    const loaded = wanted ? await request("notebook/topic", { topic: wanted.name }, signal) : null;
    if (loaded?.name !== topic?.name) {
      clearAnswers();
      inputById("filter").value = "";
      inputById("name").value = loaded?.name ?? "";
    }
    topic = loaded;
    loadFailure.remove();
    render();
  } catch (error) {
    if (signal.aborted) return;
    fill(loadFailure, ...inlineNotice(noticeOf(error)));
    fill(byId("report"), loadFailure);
  }
}

function render() {
  const chips = topics.map((other) => ({ ...other, isCurrent: other.name === topic?.name }));
  updateRows(byId("topics"), chips, ({ name, pages, isCurrent }) => {
    const chip = button(`${name} · ${pages}`, "chip", () => location.assign(`#${encodeURIComponent(name)}`));
    chip.ariaCurrent = isCurrent ? "true" : null;
    return chip;
  });
  byId("topic").hidden = !topic;
  if (!topic) return;
  showPages(topic, send);
  showGlossary(topic, send);
}

addEventListener("hashchange", load);
byId("filter").addEventListener("input", render);
byId("name").addEventListener("change", async () => {
  if (!topic) return;
  const [old, name] = [topic.name, oneLine(inputById("name").value)];
  const other = topics.find((one) => one.name !== old && one.name.toLowerCase() === name.toLowerCase());
  const isWanted = name && name !== old && (!other || (await confirmFinal(`Merge “${old}” into “${name}”?`, "Merge")));
  inputById("name").value = isWanted ? name : old;
  if (!isWanted) return;
  history.replaceState(null, "", `#${encodeURIComponent(name)}`);
  // A load that is under way would bring the old name back.
  nextLoad();
  send({ op: "rename", topic: old, name });
  // Later edits wait behind this one, so they need the new name.
  topic = { ...topic, name };
  render();
});
byId("drop").addEventListener("click", async () => {
  if (!topic) return;
  const { name, pages, marks } = topic;
  const contents = `${counted(pages.length, "page")} and ${counted(marks.length, "mark")}`;
  if (await confirmFinal(`Delete “${name}”, with its ${contents}?`)) send({ op: "drop", topic: name });
});
byId("deck").addEventListener("click", () => download("notebook/sheet", { format: "apkg", topic: topic?.name }));
byId("markdown").addEventListener("click", () =>
  download("notebook/sheet", { format: "markdown", topic: topic?.name }),
);
byId("export").addEventListener("click", () => download("notebook/export", {}));
byId("restore").addEventListener("click", () => byId("backup").click());
byId("backup").addEventListener("change", () => {
  const [file] = inputById("backup").files ?? [];
  inputById("backup").value = "";
  if (file) restore(file);
});
