// The study sheet's two formats. Pure.

/** @import { Explanation } from "../shared/types.js" */
/** @import { Row } from "./outline.js" */
import { webAddress } from "../ui/dom.js";

/** @typedef {{term: string, pages: string, definition: string | null, article: (Explanation & {summary: string}) | null}} Entry */
/** @typedef {{title: string, url: string, entries: Entry[], outline: Row[]}} Sheet */

/** @param {Sheet} sheet */
export function toMarkdown({ title, url, entries, outline }) {
  const blocks = [
    `# ${escaped(title)}`,
    webAddress(url) && `Source: ${markdownLink(new URL(url).hostname, url)}`,
    "## Key terms",
  ];
  for (const { term, pages, definition, article } of entries) {
    blocks.push(
      `### ${escaped(term)}${pages && ` (${pages})`}`,
      definition && `> ${escaped(definition)}`,
      article && `${escaped(article.summary)} (${markdownLink(`${article.source}: ${article.title}`, article.url)})`,
    );
  }
  blocks.push("## Outline");
  for (const { heading, depth, page, sentence, phrases } of outline) {
    blocks.push(
      `${"#".repeat(Math.min(3 + depth, 6))} ${escaped(heading)}${page ? ` (p. ${page})` : ""}`,
      sentence && `> ${escaped(sentence.text)}`,
      phrases?.map((phrase) => `- ${escaped(phrase.text)}`).join("\n") ?? null,
    );
  }
  if (entries.some((entry) => entry.article)) blocks.push("---", "Summaries from Wikipedia are under CC BY-SA.");
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/**
 * A card for each term that has something to put on its back, and one for each section with phrases.
 * @param {Sheet} sheet
 */
export function toAnkiCsv({ title, url, entries, outline }) {
  const termCards = entries.map(({ term, pages, definition, article }) => [
    term,
    [definition, article && `${article.source}: ${article.summary}`].filter(Boolean).join(" — "),
    webAddress(article?.url ?? url) ?? "",
    [title, pages].filter(Boolean).join(", "),
  ]);
  const sectionCards = outline.map(({ heading, phrases }) => [
    `${title}: ${heading}`,
    phrases?.map((phrase) => phrase.text).join(" · ") ?? "",
    webAddress(url) ?? "",
    title,
  ]);
  const lines = [...termCards, ...sectionCards].filter(([, back]) => back).map((card) => card.map(csvCell).join(","));
  // Anki reads these header lines; with html:false it shows markup as text.
  return `${["#separator:Comma", "#html:false", "#columns:Front,Back,Link,Source", ...lines].join("\r\n")}\r\n`;
}

/** @param {string} text */
function oneLine(text) {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** Text that Markdown shows as it is, with no links, HTML, emphasis or lists. @param {string} text */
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

/**
 * A spreadsheet runs a cell that starts with = + - or @, and in some languages it splits cells at semicolons.
 * @param {string} text
 */
function csvCell(text) {
  const inert = oneLine(text).replace(/(^|;)(?="*[=+\-@])/g, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}
