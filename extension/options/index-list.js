/** @import { LanguageStatus } from "../shared/types.js" */
import { counted } from "../shared/text.js";
import { byId, el } from "../ui/dom.js";
import { downloadView } from "../ui/download-view.js";
import { downloadButton, withFailure } from "../ui/index-offer.js";
import { updateRows } from "../ui/rows.js";

/** Every other language's index, with a way to get one that was refused. @param {LanguageStatus[]} languages */
export function showIndexes(languages) {
  const others = languages.filter(({ code }) => code !== "en").map(withFailure);
  byId("languages-section").hidden = others.length === 0;
  /** @param {LanguageStatus} changed */
  const show = (changed) => showIndexes(others.map((other) => (other.code === changed.code ? changed : other)));
  updateRows(byId("languages"), others, (language) => {
    const { code, name, wiki, articles, download } = language;
    const canStart = articles === 0 && (!download || download.state === "failed");
    return el(
      "li",
      { "data-language": code },
      el("span", {}, name),
      articles > 0 && el("span", { class: "muted" }, counted(articles, "article")),
      articles === 0 && download && downloadView(download, wiki),
      canStart && downloadButton(language, show),
    );
  });
}
