/** Reads any page that is not a wiki article. */

import { findMainText } from "./main-text.js";
import { isProse } from "./prose.js";
import { scan } from "./scan.js";

/**
 * @param {Document} document
 * @returns {import("./slices.js").Work<import("./outline.js").Reading>}
 */
export function* readArticle(document) {
  const body = document.body ?? document.documentElement;
  const scanned = yield* scan(body);
  const main = yield* findMainText(scanned);
  const heading = scanned.blocks.find((block) => block.level === 1);
  const title = heading?.text ?? document.title;
  if (!main) return { title, root: body, blocks: [] };
  const blocks = main.blocks.filter(
    (block) => block !== heading && (block.level || block.linked < 0.6 || isProse(block)),
  );
  return { title, root: main.root.element, blocks };
}
