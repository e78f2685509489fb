// The welcome page's checks. Each says what is left to do, and ticks itself once that is done.

/** @import { Notice, ServerStatus } from "../shared/types.js" */
import { IS_FIREFOX } from "../shared/browser.js";
import { request, watchServer } from "../shared/client.js";
import { noticeOf } from "../shared/problem.js";
import { sleep, whenVisible } from "../shared/signals.js";
import { counted } from "../shared/text.js";
import { el, fill } from "../ui/dom.js";
import { firstDownload } from "../ui/download.js";
import { STARTING, showNotices, TITLES } from "../ui/notices.js";
import { watchNotebook } from "../ui/standing.js";

const FOREVER = new AbortController().signal;
const PIN_POLL_MS = 1000;
/** Each try runs a small program. */
const LAUNCHER_POLL_MS = 4000;
const HOW_TO_PIN = `Click the puzzle piece beside the address bar, then the ${IS_FIREFOX ? "gear" : "pin"} beside Skimlight.`;

/** One line of the list, with its cure below it. */
class Check {
  #title = el("p", { role: "status" });
  #cures = el("div");
  #help;
  /** For help that is not a notice. */
  hint = el("div", { class: "help" });

  /** @param {string} id @param {{isOptional?: boolean}} [options] the cure is folded away if reading can begin without it */
  constructor(id, { isOptional } = {}) {
    const cures = isOptional ? el("details", { class: "fold" }, el("summary", {}, "How"), this.#cures) : this.#cures;
    this.#help = el("div", { class: "help" }, cures);
    this.view = el("li", { id, hidden: "" }, this.#title, this.#help, this.hint);
  }

  /** @param {boolean} isMet @param {string} title @param {Notice[]} [cures] are shown without their own titles */
  show(isMet, title, cures = []) {
    this.view.hidden = false;
    this.view.classList.toggle("met", isMet);
    // A screen reader would repeat it.
    if (this.#title.textContent !== title) this.#title.textContent = title;
    this.#help.hidden = cures.length === 0;
    const untitled = cures.map(({ message }) => ({ code: "cure", message }));
    showNotices(this.#cures, untitled);
  }
}

/** @param {HTMLElement} list */
export async function showChecks(list) {
  const [server, index, pin] = ["server", "index", "pin"].map((id) => new Check(id));
  const [launcher, notebook] = ["launcher", "notebook"].map((id) => new Check(id, { isOptional: true }));
  fill(list, ...[server, launcher, index, notebook, pin].map(({ view }) => view));
  watchPin(pin);

  const showDownload = firstDownload(index.hint);
  const answered = Promise.withResolvers();
  /** @param {ServerStatus | null} status @param {Notice | null} problem */
  const show = (status, problem) => {
    checkServer(server, status, problem);
    checkIndex(index, status);
    showDownload(status);
    if (status) answered.resolve(status);
  };
  show(null, null);
  watchServer((status, problem) => {
    show(status, problem);
    // The terminal was closed in mid-download. A request starts the server again, which resumes it.
    if (!status && !problem) request("status", null, FOREVER).catch(() => {});
  }, FOREVER);
  // Until then these would repeat the first check's cure, and not know this install's command.
  await answered.promise;
  watchLauncher(launcher);
  watchSecret(notebook);
}

/** @param {Check} check @param {ServerStatus | null} status @param {Notice | null} problem */
function checkServer(check, status, problem) {
  if (status) check.show(true, "Skimlight is ready");
  else if (!problem || problem.code === "server-starting") check.show(false, STARTING);
  else check.show(false, TITLES[problem.code] ?? TITLES.unexpected, [problem]);
}

/** @param {Check} check @param {ServerStatus | null} status */
function checkIndex(check, status) {
  const notices = status?.notices.filter(({ code }) => !(status.download && code === "no-index"));
  if (status?.knowledge.kind !== "local") check.show(false, "Explanations from Wikipedia", notices);
  else check.show(true, `Explanations are ready: ${counted(status.knowledge.articles, "article")}`, notices);
}

/** @param {Check} check */
async function watchLauncher(check) {
  for (; ; await sleep(LAUNCHER_POLL_MS, FOREVER)) {
    await whenVisible(FOREVER);
    const problem = await request("launcher", null, FOREVER).then(() => null, noticeOf);
    if (!problem) return check.show(true, "The browser starts it when needed, so you can close the terminal");
    check.show(false, "Let the browser start it when needed", [problem]);
  }
}

/** Only an extension that was installed from a zip lacks the secret, so no other shows this. @param {Check} check */
function watchSecret(check) {
  watchNotebook(({ problem }) => {
    if (problem?.code === "no-secret") check.show(false, "Connect the notebook", [problem]);
    else if (!problem && !check.view.hidden) check.show(true, "The notebook is connected");
  });
}

/** @param {Check} check */
async function watchPin(check) {
  check.show(false, "Pin its button to the toolbar");
  fill(check.hint, el("p", { class: "muted" }, HOW_TO_PIN));
  while (!(await chrome.action.getUserSettings()).isOnToolbar) await sleep(PIN_POLL_MS, FOREVER);
  check.show(true, "Its button is on the toolbar");
  fill(check.hint);
}
