// Formats the study sheet as Markdown.

/** @import { Explanation } from "../shared/types.js" */
/** @import { Point, Row } from "./outline.js" */
/** @import { Entry, Sheet } from "./study-sheet.js" */
import { readableHost } from "../shared/addresses.js";
import { oneLine } from "../shared/text.js";
import { webAddress } from "../ui/dom.js";
import { blanksOf } from "./study-sheet.js";

/** @param {Sheet} sheet */
export function toMarkdown(sheet) {
  const { title, url, entries, leftOut, marks, brief, outline } = sheet;
  const blanks = blanksOf(sheet);
  const blocks = [
    `# ${escaped(title)}`,
    url && `Source: ${markdownLink(readableHost(new URL(url).hostname), url)}`,
    ...chapter("In brief", [brief.map(pointLine).join("\n")]),
    ...chapter("Outline", withSummaries(outline).flatMap(rowBlocks)),
    ...chapter("Key terms", [
      ...entries.flatMap(entryBlocks),
      leftOut.length > 0 && `*Left out, as nothing was found to explain them: ${leftOut.map(escaped).join(", ")}.*`,
    ]),
    ...chapter("Your marks", marks.flatMap(markBlocks)),
    ...chapter("Fill in the blanks", [numbered(blanks.map(({ question }) => withPlainGaps(escaped(question))))]),
    ...chapter("Answers", [numbered(blanks.map(({ answers }) => answers.map(escaped).join(" · ")))]),
    ...chapter("Credits", [creditsOf(sheet)]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** @param {string} heading @param {(string | null | false)[]} blocks */
function chapter(heading, blocks) {
  return blocks.some(Boolean) ? [`## ${heading}`, ...blocks] : [];
}

/** Drops rows that have no sentences, unless a subsection has some. @param {Row[]} rows */
function withSummaries(rows) {
  return rows.filter((row, index) => {
    const next = rows.findIndex(({ depth }, at) => at > index && depth <= row.depth);
    return rows.slice(index, next < 0 ? undefined : next).some(({ sentences }) => sentences.length > 0);
  });
}

/** @param {Point} point */
function pointLine({ label, text, page }) {
  return `- ${label && `**${label}:** `}${escaped(text)}${page && ` (${escaped(page)})`}`;
}

/** @param {Row} row */
function rowBlocks({ heading, depth, page, sentences }) {
  return [
    `${"#".repeat(Math.min(3 + depth, 6))} ${escaped(heading)}${page && ` (${escaped(page)})`}`,
    sentences.map(({ text }) => `- ${escaped(text)}`).join("\n"),
  ];
}

/** @param {import("../shared/notebook.js").OwnMark} mark */
function markBlocks({ exact, note }) {
  return [`> ${escaped(exact)}`, ...note.split("\n").map(escaped)];
}

/** @param {Entry} entry */
function entryBlocks({ term, pages, quote, explanation }) {
  return [
    `### ${escaped(term)}${pages && ` (${escaped(pages)})`}`,
    quote && `> ${escaped(quote)}`,
    explanation && explanationBlock(explanation),
  ];
}

/** @param {Explanation} explanation */
function explanationBlock({ text, source, title, url }) {
  return `${escaped(text)} — ${markdownLink(`${source}: ${title}`, url)}`;
}

/** @param {string[]} lines */
function numbered(lines) {
  return lines.map((line, index) => `${index + 1}. ${line}`).join("\n");
}

/**
 * Unescapes gaps that follow a space, where underscores cannot end emphasis, to read better as plain text.
 * @param {string} line
 */
function withPlainGaps(line) {
  return line.replace(/(?<=^| )(?:\\_){2,}/g, (gap) => gap.replaceAll("\\", ""));
}

/** @param {Sheet} sheet */
function creditsOf({ title, url, credit, entries }) {
  const own = credit && url ? [{ ...credit, what: `Sentences from ${markdownLink(title, url)}, on` }] : [];
  const others = entries.flatMap(({ explanation }) =>
    explanation ? { ...explanation, what: "Explanations from" } : [],
  );
  const lines = [...own, ...others].map(({ what, source, licence, licenceUrl }) => {
    return `- ${what} ${escaped(source)}${licence ? ` (${markdownLink(licence, licenceUrl)})` : ""}.`;
  });
  return [...new Set(lines)].join("\n");
}

/** Escapes text so that Markdown shows it literally, with no links, HTML, emphasis or lists. @param {string} text */
function escaped(text) {
  return oneLine(text)
    .replace(/[\\`*_[\]<>#|~&$]|:(?=\/\/)|^[-+=]/g, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

/** @param {string} text @param {string} url */
function markdownLink(text, url) {
  const address = webAddress(url)?.replace(/[()\\ ]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return address ? `[${escaped(text)}](${address})` : escaped(text);
}
