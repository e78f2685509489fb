// Cuts a study sheet down to a length. What the reader chose always stays.

/** @import { Entry, Sheet } from "./study-sheet.js" */

/**
 * Starts from the reader's own terms and marks, and adds each other part, the most useful first, if there is room.
 * @param {Sheet} sheet @param {(draft: Sheet) => boolean} fits @returns {Sheet}
 */
export function shortened(sheet, fits) {
  const { entries, brief, outline, facts, blanks } = sheet;
  const terms = entries.filter(({ isOwn }) => !isOwn);
  const parts = [
    ...alternating(
      outline.flatMap(({ sentence }) => sentence?.span ?? []),
      terms.map(({ term }) => term),
    ),
    ...brief,
    ...facts,
    ...terms,
    ...outline.flatMap(({ sentences }) => sentences),
    ...blanks,
  ];
  const taken = new Set();
  const draft = () => ({
    ...sheet,
    entries: entries.flatMap((entry) => {
      if (entry.isOwn || (taken.has(entry.term) && taken.has(entry))) return entry;
      return taken.has(entry.term) ? withBestExplanation(entry) : [];
    }),
    brief: brief.filter((point) => taken.has(point)),
    outline: outline.map((row) => {
      const main = taken.has(row.sentence?.span) && row.sentence?.text;
      return { ...row, sentences: row.sentences.filter((one) => taken.has(one) || one.text === main) };
    }),
    facts: facts.filter((blank) => taken.has(blank)),
    blanks: blanks.filter((blank) => taken.has(blank)),
  });
  for (const part of parts) taken.add(part);
  if (fits(draft())) return sheet;
  taken.clear();
  for (const part of parts) {
    taken.add(part);
    if (!fits(draft())) taken.delete(part);
  }
  return draft();
}

/** @param {unknown[]} a @param {unknown[]} b */
function alternating(a, b) {
  return [...a.flatMap((item, at) => [item, ...b.slice(at, at + 1)]), ...b.slice(a.length)];
}

/** The text's own definition, or else the reference's meaning, or else the text's sentence. @param {Entry} entry */
function withBestExplanation(entry) {
  return entry.defines || !entry.explanation ? { ...entry, explanation: null } : { ...entry, quote: null };
}
