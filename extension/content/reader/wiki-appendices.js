// Removes the text of a wiki article's appendices: its notes, sources and lists of links.

import { isProse, plainSize } from "./prose.js";

/** Headings that always name an appendix. */
const CERTAIN = {
  en: "see also|references|(?:foot|end|explanatory )notes|citations|further reading|external links|works cited",
  de: "siehe auch|weblinks?|einzelnachweise|einzelbelege|fußnoten|weiterführende literatur",
  fr: "voir aussi|voir également|notes et références|liens? externes?|articles? connexes?",
  es: "véase también|enlaces externos|notas y referencias|lecturas? adicional(?:es)?",
  pt: "ve(?:r|ja) também|ligaç(?:ões externas|ão externa)|links externos|notas e referências|leituras? adiciona(?:l|is)",
  it: "voci correlate|collegamenti esterni|altri progetti",
  nl: "zie ook|externe links?|voetnoten|bronnen, noten en/of referenties",
  pl: "zobacz też|przypisy|linki zewnętrzne",
  ru: String.raw`см\. также|примечания`,
  zh: "[参參](?:[见見看阅閱]|考(?:文[献獻]|[资資]料|[来來]源|[书書]目))|[脚腳][注註]|外部(?:[链鏈][接结結]|[连連][结結接])|相[关關][条條]目|延伸[阅閱][读讀]",
  ja: "関連項目|脚注|参考文献|参考資料|外部リンク|関連文献",
};
/** Headings that may also name a real section, such as a country's "Literatur" or a river's "Sources". */
const LIKELY = {
  de: "literatur|anmerkungen|quellen|belege",
  fr: "notes?|références?|bibliographie|annexes?|sources",
  es: "referencias|notas|bibliografía|fuentes",
  pt: "referências|bibliografia|fontes",
  it: "fonti",
  nl: "bronnen|noten|referenties|literatuur",
  pl: "uwagi|literatura|źródła",
  ru: "ссылки|литература|источники|комментарии|библиография",
  zh: "[注註][释釋解]|[备備][注註]|[参參]考|[资資]料[来來]源",
  ja: "注釈|出典",
};

/** @typedef {import("./scan.js").Block} Block */

const CITATION = "cite, .citation, a.external, a[rel~='mw:ExtLink'], .mw-magiclink-isbn, a[href*='BookSources']";
/** A sentence or two may introduce a list. */
const LONGEST_INTRODUCTION = 200;
/** A list item with more text than this outside its links says something of its own. */
const LONGEST_ANNOTATION = 60;

/**
 * Builds a pattern for one heading from the tables, or several joined, as in "Quellen und Literatur".
 * @param {Record<string, string>[]} tables
 */
function namedIn(...tables) {
  const name = `(?:${tables.flatMap(Object.values).join("|")})`;
  return new RegExp(`^${name}(?:(?:,? \\p{L}{1,3} |, |[・、と与與及和])${name})*$`, "iu");
}

const CERTAIN_APPENDIX = namedIn(CERTAIN);
const LIKELY_APPENDIX = namedIn(CERTAIN, LIKELY);

/**
 * Drops the paragraphs of appendices. Their headings stay, so that the outline matches the page's table of contents.
 * @param {Block[]} blocks
 * @returns {import("./slices.js").Work<Block[]>}
 */
export function* withoutAppendixText(blocks) {
  const appendices = new Set();
  let isInTail = true;
  let end = blocks.length;
  for (let index = blocks.length - 1; index >= 0; index -= 1) {
    const heading = blocks[index];
    if (heading?.level !== 2) continue;
    const body = blocks.slice(index + 1, end).filter(({ level }) => !level);
    end = index;
    const isCertain = CERTAIN_APPENDIX.test(heading.text);
    isInTail &&=
      isCertain || (LIKELY_APPENDIX.test(heading.text) && isMostlyList(body)) || (yield* isListOfLinks(body));
    // A table under "See also" only sets its links in columns.
    if (LIKELY_APPENDIX.test(heading.text)) heading.overTable = false;
    if (isCertain || isInTail) for (const block of body) appendices.add(block);
  }
  return blocks.filter((block) => !appendices.has(block));
}

/** @param {Block[]} body */
function isMostlyList(body) {
  /** @param {Block[]} blocks */
  const sizeOf = (blocks) => blocks.reduce((sum, block) => sum + plainSize(block), 0);
  const prose = sizeOf(body.filter((block) => isProse(block) && !block.box.element.closest("li, dd, td")));
  return prose < Math.max(LONGEST_INTRODUCTION, sizeOf(body) / 2);
}

/**
 * @param {Block[]} body
 * @returns {import("./slices.js").Work<boolean>}
 */
function* isListOfLinks(body) {
  let prose = 0;
  let items = 0;
  let references = 0;
  for (const block of body) {
    const item = block.box.element.closest("li");
    if (item) {
      items += 1;
      if (isReferenceItem(block, item)) references += 1;
    } else if (isProse(block) && !block.box.element.querySelector(":scope > :is(cite, .citation)")) {
      prose += plainSize(block);
    }
    yield;
  }
  return items === 0 ? prose === 0 : prose < LONGEST_INTRODUCTION && references >= items / 2;
}

/**
 * Whether a list item is only a link or a citation.
 * @param {Block} block
 * @param {Element} item
 */
function isReferenceItem(block, item) {
  const isShortLink = block.linked > 0 && plainSize(block) < LONGEST_ANNOTATION;
  return isShortLink || block.text.includes("ISBN") || item.querySelector(CITATION) !== null;
}
