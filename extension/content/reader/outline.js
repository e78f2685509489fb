// Groups the extracted blocks into the sections of a Page.

/** @typedef {import("./scan.js").Block} Block */
/** @typedef {import("../text-map.js").TextMap} TextMap */
/** @typedef {import("../../shared/types.js").Emphasis} Emphasis */
/** @typedef {import("../../shared/types.js").PageStart} PageStart */

/**
 * @typedef {object} Reading
 * @property {string} title
 * @property {Element} root The element that holds the main text.
 * @property {Block[]} blocks Its headings and paragraphs.
 * @property {[string, string][]} [links] On a wiki: words that it links, and their article's title.
 */

/**
 * @typedef {{heading: string, level: number, kind?: "abstract" | "acknowledgements" | "table",
 *   paragraphs: string[]}} Section
 */

/**
 * @typedef {object} Source
 * @property {Element} root
 * @property {(Element | null)[]} headings One for each section; null for the lead.
 * @property {TextMap[][]} paragraphs By section, then paragraph.
 * @property {ShadowRoot[]} shadowRoots Those that hold some of the text.
 * @property {[string, string][] | null} links As in a Reading; null unless the page is a wiki's.
 */

/**
 * A Document for the server. `source` is not enumerable, so it is never serialised.
 * @typedef {{title: string, language: string, sections: Section[], emphasis: Emphasis[], pages?: PageStart[],
 *   book?: string, source: Source}} Page
 */

const DOCUMENT_FRAGMENT_NODE = 11;
/** Keeps a request well within the server's limit on its size. */
const MOST_EMPHASES = 20_000;
const ACKNOWLEDGEMENTS = new RegExp(
  String.raw`^(?:(?:\d{1,2}|[IVX]{1,5}|[A-Z])\.? )?(?:acknowledge?ments?(?: (?:and|&) [\w ]{1,30})?|danksagung(?:en)?|` +
    "remerciements|agradecimi?entos|ringraziamenti|dankwoord|dankbetuiging|podziękowania|благодарности|" +
    "[致鸣鳴] ?[谢謝]|謝 ?[辞辭]) ?[.:：]?$",
  "i",
);

/**
 * @param {Reading} reading
 * @returns {import("./slices.js").Work<Page>}
 */
export function* toPage({ title, root, blocks, links }) {
  /** @type {Section} */
  let section = { heading: "", level: 1, paragraphs: [] };
  /** @type {TextMap[]} */
  let maps = [];
  const sections = [section];
  /** @type {Source} */
  const source = { root, headings: [null], paragraphs: [maps], shadowRoots: [], links: links ?? null };
  /** @type {Emphasis[]} */
  const emphasis = [];
  /** @type {Set<Node>} */
  const trees = new Set();

  for (const [index, block] of blocks.entries()) {
    if (block.level) {
      // Level 1 is the lead's alone.
      section = { heading: block.text, level: Math.min(6, Math.max(2, block.level)), paragraphs: [] };
      if (/^abstract[.:]?$/i.test(block.text)) section.kind = "abstract";
      else if (ACKNOWLEDGEMENTS.test(block.text)) section.kind = "acknowledgements";
      else if (block.overTable && blocks[index + 1]?.level !== 0) section.kind = "table";
      maps = [];
      sections.push(section);
      source.headings.push(headingElement(block));
      source.paragraphs.push(maps);
    } else {
      const place = { section: sections.length - 1, paragraph: section.paragraphs.length };
      for (const run of block.emphasis.slice(0, MOST_EMPHASES - emphasis.length)) emphasis.push({ ...place, ...run });
      section.paragraphs.push(block.text);
      maps.push(block.map);
    }
    for (const { node } of block.map) {
      trees.add(node.getRootNode());
      yield;
    }
  }
  source.shadowRoots = /** @type {ShadowRoot[]} */ (
    [...trees].filter((tree) => tree.nodeType === DOCUMENT_FRAGMENT_NODE)
  );
  const page = { title, language: languageOf(root), sections, emphasis, source };
  return Object.defineProperty(page, "source", { enumerable: false });
}

/**
 * Returns the element to scroll to. A bold line used as a heading may share its box with the whole text.
 * @param {Block} block
 */
function headingElement({ box, map }) {
  return box.end - box.first === 1 ? box.element : (map[0]?.node.parentElement ?? box.element);
}

/**
 * The language that the page declares for this element, or "".
 * @param {Element} element
 */
function languageOf(element) {
  const document = element.ownerDocument;
  const declared =
    element.closest("[lang]")?.getAttribute("lang") ||
    document.documentElement.getAttribute("lang") ||
    document.documentElement.getAttribute("xml:lang") ||
    document.querySelector("meta[http-equiv='content-language' i]")?.getAttribute("content");
  return /^[a-z]{2,3}(?:-[a-z\d]+)*/i.exec(declared?.trim().replaceAll("_", "-") ?? "")?.[0] ?? "";
}
