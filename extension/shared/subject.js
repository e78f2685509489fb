// What the card and the sidebar say about a term before they ask the server anything.

/** @import { Snapshot, Subject, Term } from "./types.js" */
import { counted, inReadingOrder, paragraphAt, textAt } from "./text.js";

/** @param {Term} term */
export function occurrencesOf(term) {
  return [...term.spans, ...term.alias_spans].sort(inReadingOrder);
}

/**
 * A key term, in the paragraph where it scores highest.
 * @param {Snapshot} snapshot @param {Term} term
 * @returns {Subject}
 */
export function subjectOf(snapshot, term) {
  const [best] = term.spans.toSorted((a, b) => b.score - a.score);
  return {
    key: term.key,
    text: term.text,
    context: best ? paragraphAt(snapshot.document, best) : "",
    definition: textAt(snapshot.document, term.definition),
    pageTitle: snapshot.document.title ?? "",
    reason: reasonFor(snapshot, term.key),
  };
}

/** @param {Snapshot | null} snapshot @param {string} key */
export function reasonFor(snapshot, key) {
  const terms = snapshot?.terms ?? [];
  const rank = terms.findIndex((term) => term.key === key);
  if (rank < 0) return "One of the most informative terms in its paragraph.";
  const places = occurrencesOf(terms[rank]);
  const standing = `Number ${rank + 1} among the key terms`;
  if (places.length < 2) return `${standing}.`;
  const sections = new Set(places.map((span) => span.section)).size;
  return `${standing}, used ${places.length} times in ${counted(sections, "section")}.`;
}
