// Says whether the options have reached the notebook, and takes the secret in an install that lacks it.

import { request } from "../shared/client.js";
import { noticeOf } from "../shared/problem.js";
import { byId, el, fill, inputById } from "../ui/dom.js";
import { inlineNotice } from "../ui/notices.js";
import { watchNotebook } from "../ui/standing.js";

export function setUpNotebookSection() {
  const refresh = watchNotebook(({ problem }) => {
    const said = problem ? ["Saved in this browser, but not yet copied. ", ...inlineNotice(problem)] : ["All copied."];
    fill(byId("standing"), el("p", { class: problem ? "" : "ok" }, ...said));
    byId("secret-form").hidden = problem?.code !== "no-secret";
  });
  chrome.storage.local.onChanged.addListener(refresh);
  byId("secret-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const secret = inputById("secret").value.trim();
    const fault = await request("notebook/secret", { secret }, new AbortController().signal).then(() => null, noticeOf);
    fill(byId("secret-message"), ...(fault ? inlineNotice(fault) : []));
  });
}
