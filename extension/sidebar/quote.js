/** @import { Span, TextDocument } from "../shared/types.js" */
import { paragraphAt } from "../shared/text.js";
import { el } from "../ui/dom.js";

const CONTEXT_CHARACTERS = 110;

/**
 * A span amid the words around it. With no page in view, the sidebar shows the place itself.
 * @param {TextDocument} document @param {Span} span
 */
export function quoteView(document, span) {
  const text = paragraphAt(document, span);
  const from = Math.max(0, span.start - CONTEXT_CHARACTERS);
  const to = span.end + CONTEXT_CHARACTERS;
  const before = text.slice(from, span.start);
  const after = text.slice(span.end, to);
  return el(
    "blockquote",
    { class: "quote", dir: "auto" },
    from > 0 ? before.replace(/^(?:\S{0,20}\s|[\udc00-\udfff])?/, "… ") : before,
    el("mark", {}, text.slice(span.start, span.end)),
    to < text.length ? after.replace(/(?:\s\S{0,20}|[\ud800-\udbff])?$/, " …") : after,
  );
}
