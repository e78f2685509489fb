/** @import { Notice, ServerStatus } from "../shared/types.js" */
import { watchServer } from "../shared/client.js";
import { byId, fill } from "./dom.js";
import { showNotices } from "./notices.js";
import { downloadView } from "./server-status.js";

/** The notices that say that an answer was made without the reader's index. */
const INDEX_NOTICES = new Set(["no-index", "damaged-index", "newer-index"]);

/**
 * Keeps `#notices` and `#download` true to the server's state, in the popup and the sidebar.
 * @param {() => Notice[]} noticesNow those of the page or file on show
 * @param {() => void} refresh called while those speak of trouble with the index that has ended
 * @returns {() => void} to call when they change
 */
export function showServerNews(noticesNow, refresh) {
  /** @type {ServerStatus | null} */
  let status = null;
  /** @type {Notice | null} */
  let problem = null;
  /** @param {Notice} notice */
  const hasEnded = ({ code }) => INDEX_NOTICES.has(code) && status?.notices.every((now) => now.code !== code);
  /** @param {Notice} notice */
  const isSuperseded = (notice) => hasEnded(notice) || (notice.code === "no-index" && (!status || status.download));
  const render = () =>
    showNotices(byId("notices"), problem ? [problem] : noticesNow().filter((notice) => !isSuperseded(notice)));

  watchServer((newStatus, newProblem) => {
    const download = newStatus?.download;
    if (JSON.stringify(download) !== JSON.stringify(status?.download)) {
      fill(byId("download"), download && downloadView(download));
    }
    status = newStatus;
    problem = newProblem;
    if (noticesNow().some(hasEnded)) refresh();
    render();
  }, new AbortController().signal);
  return render;
}
