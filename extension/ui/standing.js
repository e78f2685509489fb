// Follows the notebook's topics, and says whether the reader's changes have reached it.

/** @import { Edit, NotebookAnswers } from "../shared/notebook.js" */
import { request } from "../shared/client.js";
import { changeNotebook, onNotebookChange } from "../shared/kept-text.js";
import { noticeOf } from "../shared/problem.js";
import { replaceableSignal, sleep, whenVisible } from "../shared/signals.js";
import { counted } from "../shared/text.js";
import { button, el, fill } from "./dom.js";
import { noticeView } from "./notices.js";

/** @typedef {NotebookAnswers["notebook/overview"]} Overview */

const RETRY_MS = 3000;

/**
 * Reports now, after each change, on coming back to the window, and every few seconds while there is a problem.
 * @param {(overview: Overview) => void} report @returns {() => void} asks again
 */
export function watchNotebook(report) {
  const nextWatch = replaceableSignal();
  /** @param {AbortSignal} signal */
  const watch = async (signal) => {
    for (let poll = false; ; poll = true) {
      await whenVisible(signal);
      const overview = await request("notebook/overview", { poll }, signal).catch(() => null);
      const isAsleep = overview?.problem?.code === "server-asleep";
      if (overview && !isAsleep) report(overview);
      if (overview && !overview.problem) return;
      await sleep(RETRY_MS, signal);
    }
  };
  const refresh = () => void watch(nextWatch()).catch(() => {});
  onNotebookChange(refresh);
  addEventListener("focus", refresh);
  refresh();
  return refresh;
}

/** Sends a page's edits, and shows how they stand. It says "Saved" only once the server has. */
export class StandingView {
  #view;
  #sending = 0;
  /** Whether the latest edits reached the background script, and none has been refused since. */
  #isAccepted = false;
  /** @type {string | null} why some edits did not reach it, until the reader dismisses that */
  #failure = null;
  #shown = "";
  /** @type {Overview | null} */
  #overview = null;

  /** @param {HTMLElement} view @param {(overview: Overview) => void} onOverview */
  constructor(view, onOverview) {
    this.#view = view;
    /** Resolves at the first overview. */
    this.loaded = new Promise((resolve) => {
      watchNotebook((overview) => {
        this.#overview = overview;
        this.#render();
        resolve(onOverview(overview));
      });
    });
  }

  /** @param {Edit[] | Promise<Edit[]>} edits @returns {Promise<boolean>} whether they are saved or waiting, and not lost */
  async send(edits) {
    this.#sending++;
    this.#render();
    let failure = null;
    try {
      this.#overview = { topics: [], notices: [], ...this.#overview, ...(await changeNotebook(...(await edits))) };
    } catch (error) {
      failure = `A change was not saved. ${noticeOf(error).message}`;
    }
    this.#sending--;
    this.#isAccepted = !failure;
    this.#failure = failure ?? this.#failure;
    this.#render();
    return !failure;
  }

  #render() {
    const { waiting = 0, problem = null, notices = [], refusals = [] } = this.#overview ?? {};
    const faults = refusals.concat(this.#failure ?? []);
    if (faults.length > 0) this.#isAccepted = false;
    const queued = `Not saved yet: ${counted(waiting, "change")} will be sent when the server can take ${waiting > 1 ? "them" : "it"}.`;
    const state = this.#sending > 0 ? "Saving…" : waiting > 0 ? queued : this.#isAccepted && "Saved.";
    const signature = JSON.stringify([state, problem, notices, faults]);
    if (signature === this.#shown) return;
    this.#shown = signature;
    const dismiss = () => {
      this.#failure = null;
      this.#render();
      return request("notebook/dismiss", {}, new AbortController().signal);
    };
    fill(
      this.#view,
      state && el("p", { class: "state muted" }, state),
      ...[problem ?? [], notices].flat().map(noticeView),
      faults.length > 0 &&
        el("div", { class: "notice" }, ...faults.map((fault) => el("p", {}, fault)), button("Dismiss", "", dismiss)),
    );
  }
}
