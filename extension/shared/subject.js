// What the card and the sidebar say about a term before they ask the server anything.

/** @import { Snapshot, Subject, Term, Wording } from "./types.js" */
import { questionAbout } from "./meaning.js";
import { counted, inReadingOrder } from "./text.js";

/** @param {Term} term */
export function occurrencesOf(term) {
  return [...term.spans, ...term.alias_spans].sort(inReadingOrder);
}

/**
 * @param {Snapshot} snapshot @param {Wording} wording
 * @returns {Subject}
 */
export function subjectOf(snapshot, wording) {
  const { key, other_keys, text, spellings } = wording;
  return {
    key,
    other_keys,
    text,
    spellings,
    language: snapshot.language,
    ...questionAbout(snapshot, wording),
    reason: reasonFor(snapshot, key),
  };
}

/** @param {Snapshot} snapshot @param {string} key */
function reasonFor(snapshot, key) {
  const terms = snapshot.terms ?? [];
  const rank = terms.findIndex((term) => term.key === key);
  if (rank < 0) return "A term that an author might mark, though not among the page’s first.";
  const places = occurrencesOf(terms[rank]);
  const standing = `Number ${rank + 1} among the key terms`;
  if (places.length < 2) return `${standing}.`;
  const sections = new Set(places.map((span) => span.section)).size;
  return `${standing}, used ${places.length} times in ${counted(sections, "section")}.`;
}
