// The sidebar's Notes tab: keeps the text under a topic, and makes and lists the reader's marks.

/** @import { KeptText } from "../shared/kept-text.js" */
/** @import { Edit, OwnMark } from "../shared/notebook.js" */
/** @import { Sources } from "./sources.js" */
/** @import { TermPicker } from "./term-picker.js" */
import { runningTextOf } from "../content/running-text.js";
import { byId, el, fill, inputById, webAddress } from "../ui/dom.js";
import { LONGEST_TEXT, showMarks } from "../ui/mark-view.js";
import { StandingView } from "../ui/standing.js";
import { toast } from "./controls.js";
import { keepEdits } from "./keeping.js";

const FIRST_TOPIC = "Reading";
/** A task from the popup or the menu waits this long for the text to be read. */
const TASK_MS = 60_000;

/** @typedef {{task: "keep" | "mark", source: object | null, name: string, until: number}} Pending */

export class NotesView {
  /** @type {StandingView | null} */
  #standing = null;
  #latestTopic = FIRST_TOPIC;
  #shownTopic = "";
  /** @type {Pending | null} */
  #pending = null;
  /** @type {Set<string>} the passages whose marks are on their way, so that a double click makes one */
  #marking = new Set();
  #kept;
  #picker;
  #sources;

  /** @param {KeptText} kept @param {TermPicker} picker @param {Sources} sources */
  constructor(kept, picker, sources) {
    this.#kept = kept;
    this.#picker = picker;
    this.#sources = sources;
    if (byId("notes-tab").hidden) return;
    this.#standing = new StandingView(byId("standing"), ({ topics }) => {
      this.#latestTopic = topics[0]?.name ?? FIRST_TOPIC;
      fill(byId("topics"), ...topics.map(({ name }) => el("option", { value: name })));
      this.render();
    });
    byId("keep-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (!kept.page) this.#keep();
    });
    byId("topic").addEventListener("change", () => {
      if (kept.page && this.#topic !== kept.page.topic) this.#send({ op: "move", page: kept.name, topic: this.#topic });
    });
    byId("keep-again").addEventListener("click", () => this.#keep());
    byId("mark").addEventListener("click", () => this.#mark());
    byId("open-notebook").addEventListener("click", () =>
      chrome.tabs.create({ url: `/notebook/notebook.html#${encodeURIComponent(kept.page?.topic ?? "")}` }),
    );
  }

  /** Carries out a request from the popup or the context menu, once the text has been read. @param {"keep" | "mark"} task */
  begin(task) {
    if (!this.#standing) return toast("Nothing is kept from a private window.");
    this.#pending = { task, source: null, name: "", until: Date.now() + TASK_MS };
    this.render();
  }

  render() {
    const { page, name, keeping } = this.#kept;
    const topic = page?.topic ?? this.#latestTopic;
    const field = inputById("topic");
    if (field.value === this.#shownTopic || (page && topic !== this.#shownTopic)) field.value = topic;
    this.#shownTopic = topic;
    byId("topic-label").textContent = page ? "Kept in" : "Topic";
    byId("keep").hidden = Boolean(page);
    byId("keep-again").hidden = !page;
    byId("mark").hidden = Boolean(this.#sources.file);
    const isReady = Boolean(name && this.#picker.snapshot?.terms && !this.#picker.snapshot.sections.includes(null));
    for (const id of ["keep", "keep-again", "mark"]) inputById(id).disabled = !isReady || Boolean(keeping);
    const marks = (page?.marks ?? []).map((mark) => ({ ...mark, page: name }));
    showMarks(byId("marks"), marks, this.#send, (mark) => this.#show(mark));
    if (!this.#pending) return;
    // A task is for the first text that is shown, and not for one that the reader goes on to.
    this.#pending.source ??= this.#sources.current;
    this.#pending.name ||= name;
    if (isReady) this.#finish(this.#pending);
  }

  /** @param {Pending} pending */
  async #finish({ task, source, name, until }) {
    this.#pending = null;
    const hasLeft = () => source !== this.#sources.current || name !== this.#kept.name;
    if (hasLeft() || Date.now() > until) return;
    byId("notes-tab").click();
    await Promise.all([this.#kept.loaded, this.#standing?.loaded]);
    if (hasLeft()) return;
    if (task === "mark") this.#mark();
    else if (!this.#kept.page) this.#keep();
  }

  get #topic() {
    return inputById("topic").value.trim() || this.#shownTopic;
  }

  /** @param {Edit} edit */
  #send = async (edit) => (await this.#standing?.send([edit])) ?? false;

  /** @param {Edit[]} further are sent with it */
  async #keep(...further) {
    const { snapshot } = this.#picker;
    if (!snapshot || this.#kept.keeping) return;
    const url = webAddress(this.#sources.current?.url ?? "") ?? "";
    const building = keepEdits(snapshot, this.#picker, { page: this.#kept.name, topic: this.#topic, url });
    const keeping = this.#kept.keepBy(this.#standing?.send(building.then((edits) => [...edits, ...further])));
    this.render();
    await keeping;
    this.render();
  }

  /** Marks the selection, and keeps the text if it is not kept yet. */
  async #mark() {
    const page = this.#kept.name;
    // Until it has loaded, a kept text would be kept again, and so moved to another topic.
    const [quotation] = await Promise.all([this.#sources.page?.quoteSelection(), this.#kept.loaded]);
    if (page !== this.#kept.name) return;
    if (!quotation) return toast("First select a passage of the main text.");
    if (quotation.exact.length > LONGEST_TEXT) return toast("A mark may have 20,000 characters. Select less.");
    const { exact, prefix } = quotation;
    const same = this.#kept.page?.marks.find((other) => other.exact === exact && other.prefix === prefix);
    const edit = { op: "mark", page, mark: same?.mark ?? crypto.randomUUID(), set: quotation };
    const passage = JSON.stringify([page, prefix, exact]);
    if (this.#marking.has(passage)) return;
    this.#marking.add(passage);
    if (!same) await this.#sendOrKeep(edit);
    this.#marking.delete(passage);
    byId("marks").querySelector(`[data-mark="${edit.mark}"]`)?.querySelector("textarea")?.focus();
  }

  /** Sends an edit to the text, which is kept first if need be, and waits until it shows. @param {Edit} edit */
  async #sendOrKeep(edit) {
    const { page, keeping } = this.#kept;
    if (!page && !keeping) return this.#keep(edit);
    await keeping;
    await this.#send(edit);
    await this.#kept.reload();
  }

  /** @param {OwnMark} mark */
  #show(mark) {
    const source = this.#sources.current;
    const [span] = source?.snapshot ? runningTextOf(source.snapshot.document).find(mark) : [];
    if (span) source?.showSpan(span);
    else toast("The page no longer has this passage.");
  }
}
