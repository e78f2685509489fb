// The server's summary of a section, as the extension keeps and shows it. Pure.

/** @import { Gist, SectionSummary, SentSummary } from "./types.js" */

const PHRASES_SHOWN = 5;
/** The spare ones take the place of those that the reader knows. */
export const PHRASES_TO_ASK_FOR = PHRASES_SHOWN + 3;

/** Fills in what an older server leaves out. @param {SentSummary} sent @returns {SectionSummary} */
export function summaryFrom(sent) {
  const gist = gistFrom(sent);
  return {
    ...gist,
    skim: sent.skim ?? gist.sentences.map((span) => ({ ...span, kept: 0 })),
    parts: (sent.parts ?? []).map((part) => ({ ...gistFrom(part), paragraph: part.paragraph })),
  };
}

/** @param {SectionSummary} summary @param {(key: string) => boolean} isKnown @returns {SectionSummary} */
export function withoutKnown(summary, isKnown) {
  /** @param {Gist} gist */
  const shown = ({ phrases }) =>
    phrases.filter(({ key, other_keys }) => ![key, ...other_keys].some(isKnown)).slice(0, PHRASES_SHOWN);
  return {
    ...summary,
    phrases: shown(summary),
    parts: summary.parts.map((part) => ({ ...part, phrases: shown(part) })),
  };
}

/** @param {SentSummary} sent @returns {Gist} */
function gistFrom({ phrases, sentence, sentences = sentence ? [sentence] : [] }) {
  return {
    phrases: phrases.map(({ text, key = text.toLowerCase(), other_keys = [], spans }) => ({
      text,
      key,
      other_keys,
      spans,
    })),
    sentence,
    sentences,
  };
}
