// Picks the sentences that a skim keeps, for both the page and the sidebar, and defines the skim shortcut.

/** @import { SkimSentence, Snapshot } from "./types.js" */
import { inReadingOrder } from "./text.js";

/** The share of the page's words that each step of the control keeps. Key sentences are always kept. */
const SHARES = [0, 0.2, 0.3, 0.4, 0.5];

export const MAX_SKIM = SHARES.length;
/**
 * The skim view's shortcut. Chrome lets a manifest suggest only four shortcuts, so the page listens for this one
 * itself.
 */
export const SKIM_KEY = navigator.platform.startsWith("Mac")
  ? { label: "Control+Shift+I", held: { code: "KeyI", altKey: false, ctrlKey: true, shiftKey: true, metaKey: false } }
  : { label: "Alt+I", held: { code: "KeyI", altKey: true, ctrlKey: false, shiftKey: false, metaKey: false } };

/**
 * @param {Snapshot} snapshot @param {number} amount from 1 to `MAX_SKIM`
 * @returns {SkimSentence[]} in reading order
 */
export function keptSentences({ sections }, amount) {
  return sections
    .flatMap((summary) => summary?.skim ?? [])
    .filter(({ kept }) => kept <= SHARES[amount - 1])
    .sort(inReadingOrder)
    .filter((sentence, index, all) => index === 0 || inReadingOrder(sentence, all[index - 1]) !== 0);
}
