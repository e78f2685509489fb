// Cleans up an article's headings so that they form an outline.

import { isProse } from "./prose.js";

/** @typedef {import("./scan.js").Block} Block */

const LONGEST_HEADING = 90;
const TITLE_REACH = 8;
const SECTION_NUMBER = /^(\d{1,2}(?:\.\d{1,2})*)\.? \p{Lu}/u;
const BOX_LABEL = new RegExp(
  String.raw`^[^\p{L}\p{N}]{0,3}(?:note|important|warning|caution|tip|hint|hinweis|wichtig|achtung|warnung|tipp|` +
    "remarque|astuce|avertissement|nota|importante|advertencia|aviso|dica|atenção|attenzione|suggerimento|" +
    "opmerking|let op|belangrijk|waarschuwing|uwaga|ważne|wskazówka|примечание|важно|внимание|" +
    "注意|重要|警告|提示|ヒント|メモ) ?[.:：!！]?$",
  "iu",
);

/**
 * Makes paragraphs of headings such as "Note". One that occurs once, as a main heading, is a section's.
 * @param {Block[]} blocks
 * @returns {Block[]}
 */
export function withoutBoxHeadings(blocks) {
  const labels = Map.groupBy(
    blocks.filter(({ level, text }) => level && BOX_LABEL.test(text)),
    ({ text }) => text,
  );
  return blocks.map((block) => {
    const count = labels.get(block.text)?.length ?? 0;
    return count > 1 || (count && block.level > 2) ? { ...block, level: 0 } : block;
  });
}

/**
 * Drops the title, and any heading above it, such as the name of a column.
 * @param {Block[]} blocks
 * @param {string} title
 * @returns {Block[]}
 */
export function withoutTitle(blocks, title) {
  const last = blocks.slice(0, TITLE_REACH).findLastIndex(({ text }) => text === title);
  return blocks.filter(({ text, level }, index) => index > last || !(level || text === title));
}

/**
 * Promotes bold lines and numbered plain-text lines to headings, if the text has no heading tags.
 * @param {Block[]} blocks
 * @returns {Block[]}
 */
export function withImpliedHeadings(blocks) {
  if (blocks.some(({ level }) => level > 0)) return blocks;
  const levels = blocks.map((block, index) => impliedLevel(block, blocks[index + 1]));
  if (levels.filter(Boolean).length < 2) return blocks;
  return blocks.map((block, index) => (levels[index] ? { ...block, level: levels[index] } : block));
}

/**
 * Drops headings with no text or table under them, such as one whose list of links was left out.
 * @param {Block[]} blocks
 * @returns {Block[]}
 */
export function withoutEmptySections(blocks) {
  /** @type {Block[]} */
  const kept = [];
  for (const block of blocks.toReversed()) {
    const next = kept.at(-1);
    if (!block.level || block.overTable || (next && (!next.level || next.level > block.level))) kept.push(block);
  }
  return kept.reverse();
}

/**
 * Renumbers heading levels from 2 with no gaps, because sites choose heading tags for their size.
 * @param {Block[]} blocks
 * @returns {Block[]}
 */
export function withNestedLevels(blocks) {
  /** @type {number[]} */
  let open = [];
  return blocks.map((block) => {
    if (!block.level) return block;
    open = [...open.filter((level) => level < block.level), block.level];
    return { ...block, level: open.length + 1 };
  });
}

/**
 * @param {Block} block
 * @param {Block | undefined} next
 */
function impliedLevel({ text, bold, box }, next) {
  if (!next || text.length > LONGEST_HEADING || /[.,;。]$/.test(text) || box.tag === "li") return 0;
  if (BOX_LABEL.test(text)) return 0;
  const number = box.tag === "pre" && !/\.{4}|(?:\. ){3}/.test(text) && SECTION_NUMBER.exec(text)?.[1];
  if (number) return 1 + number.split(".").length;
  return bold && !next.bold && isProse(next) ? 2 : 0;
}
