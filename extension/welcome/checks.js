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

class Check {
  #title = el("p");
  #notices = el("div");
  /** For what is not a notice. */
  hint = el("div");

  /** @param {string} id */
  constructor(id) {
    const said = el("div", { role: "status" }, this.#title, el("div", { class: "help" }, this.#notices));
    this.hint.className = "help";
    this.view = el("li", { id }, said, this.hint);
  }

  /** @param {boolean} isMet @param {string} title @param {Notice[]} [cures] shown without titles of their own */
  show(isMet, title, cures = []) {
    this.view.classList.toggle("met", isMet);
    // A screen reader would repeat it.
    if (this.#title.textContent !== title) this.#title.textContent = title;
    showNotices(
      this.#notices,
      cures.map(({ message }) => ({ code: "cure", message })),
    );
  }
}

/** @param {HTMLElement} list */
export function showChecks(list) {
  const checks = ["server", "launcher", "index", "notebook", "pin"].map((id) => new Check(id));
  const [server, launcher, index, notebook, pin] = checks;
  fill(list, ...checks.map(({ view }) => view));

  const showDownload = firstDownload(index.hint);
  /** @param {ServerStatus | null} status @param {Notice | null} problem */
  const show = (status, problem) => {
    checkServer(server, status, problem);
    checkIndex(index, status);
    showDownload(status);
  };
  show(null, null);
  watchServer(show, FOREVER);
  watchLauncher(launcher);
  watchSecret(notebook);
  watchPin(pin);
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
  const title = "Starting without a terminal";
  check.show(false, title);
  for (; ; await sleep(LAUNCHER_POLL_MS, FOREVER)) {
    await whenVisible(FOREVER);
    const problem = await request("launcher", null, FOREVER).then(() => null, noticeOf);
    if (!problem) return check.show(true, "The browser starts it when you need it, with no terminal");
    check.show(false, title, [problem]);
  }
}

/** Only an extension that was installed from a zip lacks the secret, so others never see this. @param {Check} check */
function watchSecret(check) {
  check.view.hidden = true;
  watchNotebook(({ problem }) => {
    if (!problem) return check.show(true, "The notebook is connected");
    if (problem.code !== "no-secret") return;
    check.view.hidden = false;
    check.show(false, "Connect the notebook", [problem]);
  });
}

/** @param {Check} check */
async function watchPin(check) {
  check.show(false, "Pin Skimlight to the toolbar");
  fill(check.hint, el("p", { class: "muted" }, HOW_TO_PIN));
  while (!(await chrome.action.getUserSettings()).isOnToolbar) await sleep(PIN_POLL_MS, FOREVER);
  check.show(true, "Its button is on the toolbar");
  fill(check.hint);
}
