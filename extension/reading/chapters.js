// Splits a long document into chapters. A term is marked only once in a text, so a book ranked whole would have few
// highlights after its opening, and one list of key terms could not serve all its chapters.

/** @import { Place, Position, TextDocument } from "../shared/types.js" */
import { pageAt } from "../shared/pages.js";
import { countWords, inReadingOrder } from "../shared/text.js";

/** @typedef {{name: string, from: Place, to: Place, words: number}} Chapter `to` is the first place after it */

/** Stands for the whole text in place of a chapter's index. */
export const WHOLE = -1;

/** Chapter sizes in words. The longest is that of a long paper or a textbook's chapter. */
const LONGEST = 20_000;
const SHORTEST = 1500;
const STRETCH = 8000;
/** What a file's own contents list as one thing is believed to be one chapter up to this length. */
const LONGEST_LISTED = 40_000;
/** A book of mathematics has many pages but few words. */
const MOST_PAGES_OF_A_PAPER = 50;
const PART =
  /^(?:(?:part|book|volume|unit|teil|buch|partie|livre|parte|libro|livro|deel|część|часть)\s+(?:\d|[IVX]+\b|one|two|three|four|five|six|seven|eight|nine)|第.{1,3}[部編编篇卷])/i;

/** Whether an entry of a file's contents is a group of chapters. @param {string} name @param {number} words */
export function isPart(name, words) {
  return words > LONGEST_LISTED || PART.test(name);
}

/**
 * @param {TextDocument} document
 * @param {boolean} isListed whether its headings are the file's own contents, whose chapters are neither cut nor joined
 * @returns {Chapter[]} none, if it is short enough to be read whole
 */
export function chaptersOf(document, isListed) {
  const { length } = document.sections;
  const isBook = isListed && (document.pages?.length ?? 0) > MOST_PAGES_OF_A_PAPER;
  if (wordsIn(document, 0, length) <= (isBook ? STRETCH : LONGEST)) return [];
  if (isListed) return withShortOnesJoined(divided(document, 0, length, isPart), 0);
  return withShortOnesJoined(
    divided(document, 0, length, (_, words) => words > LONGEST),
    SHORTEST,
  );
}

/**
 * Makes a chapter of each section with its subsections, and splits those that are too much for one.
 * @param {TextDocument} document @param {number} first @param {number} end @param {typeof isPart} isTooMuch
 * @returns {Chapter[]}
 */
function divided(document, first, end, isTooMuch) {
  const { sections } = document;
  const chapters = [];
  for (let start = first, next = first + 1; start < end; start = next++) {
    const { heading, level = 2 } = sections[start];
    // The lead holds no subsections.
    while (level > 1 && next < end && (sections[next].level ?? 2) > level) next++;
    const name = heading || "Beginning";
    const words = wordsIn(document, start, next);
    if (!isTooMuch(name, words)) chapters.push({ name, from: startOf(start), to: startOf(next), words });
    else chapters.push(...stretchesOf(document, start, name), ...divided(document, start + 1, next, isTooMuch));
  }
  return chapters;
}

/**
 * Makes chapters of a section's own paragraphs, in equal parts if they are too long.
 * @param {TextDocument} document @param {number} section @param {string} name
 */
function stretchesOf({ sections }, section, name) {
  const { heading, paragraphs } = sections[section];
  const words = countWords(paragraphs);
  const count = words > LONGEST ? Math.round(words / STRETCH) : 1;
  const starts = [{ section, paragraph: 0 }];
  let read = 0;
  for (const [paragraph, text] of paragraphs.entries()) {
    if (paragraph > 0 && starts.length < count && read >= (starts.length * words) / count)
      starts.push({ section, paragraph });
    read += countWords([text]);
  }
  return starts.map((from, index) => ({
    name: count === 1 ? name : `${heading ? `${heading}, part` : "Part"} ${index + 1}`,
    from,
    to: starts[index + 1] ?? startOf(section + 1),
    words: words / starts.length,
  }));
}

/**
 * Merges neighbouring short chapters, but never into a long one. A heading with no text joins the next chapter.
 * @param {Chapter[]} chapters @param {number} shortest in words
 */
function withShortOnesJoined(chapters, shortest) {
  /** @type {Chapter[][]} */
  const groups = [];
  let words = Number.POSITIVE_INFINITY;
  for (const [index, chapter] of chapters.entries()) {
    const isTail = chapter.words === 0 && chapters.slice(index).every((later) => later.words === 0);
    const joins = words === 0 || isTail || (chapter.words > 0 && Math.max(words, chapter.words) < shortest);
    if (joins) groups[groups.length - 1].push(chapter);
    else groups.push([chapter]);
    words = chapter.words + (joins ? words : 0);
  }
  return groups.map((group) => {
    const named = group.filter((chapter) => chapter.words > 0);
    const name = named.length > 1 ? `${named[0].name} – ${named.at(-1)?.name}` : named[0].name;
    return {
      name,
      from: group[0].from,
      to: group[group.length - 1].to,
      words: named.reduce((sum, { words }) => sum + words, 0),
    };
  });
}

/** @param {Chapter[]} chapters @param {Position} position */
export function chapterAt(chapters, position) {
  return chapters.findLastIndex(({ from }) => inReadingOrder({ ...from, start: 0 }, position) <= 0);
}

/**
 * Returns a chapter as a document of its own, with levels, pages and emphasis renumbered.
 * @param {TextDocument} book @param {Chapter} chapter
 * @returns {TextDocument}
 */
export function excerptOf(book, { name, from, to }) {
  const cut = book.sections.slice(from.section, to.section + Math.sign(to.paragraph)).map((section, index) => {
    const end = from.section + index === to.section ? to.paragraph : undefined;
    return { ...section, paragraphs: section.paragraphs.slice(index === 0 ? from.paragraph : 0, end) };
  });
  const own = Math.max(
    0,
    cut.findIndex(({ heading, paragraphs }) => heading === name || paragraphs.length > 0),
  );
  const hasOneRoot = cut
    .slice(own + 1)
    .every(({ level = 2, paragraphs }) => level > (cut[own].level ?? 2) || !paragraphs.length);
  // The chapter's own text becomes the lead, in place of any bare headings above it.
  const isLed = hasOneRoot || !cut[own].heading;
  const rest = cut.slice(isLed ? own + 1 : own);
  const top = Math.min(...rest.map(({ level = 2, paragraphs }) => (paragraphs.length > 0 || !isLed ? level : 9)));
  const lead = { heading: "", level: 1, paragraphs: isLed ? cut[own].paragraphs : [] };
  const sections = [
    lead,
    ...rest.map((section) => ({ ...section, level: Math.max(2, (section.level ?? 2) - top + 2) })),
  ];

  const start = { section: from.section + own, paragraph: own === 0 ? from.paragraph : 0, start: 0 };
  /** @template {Position} T @param {T} place */
  const moved = (place) => ({
    ...place,
    section: place.section - start.section + (isLed ? 0 : 1),
    paragraph: place.paragraph - (place.section === start.section ? start.paragraph : 0),
  });
  /** @param {Position} place */
  const isInside = (place) => inReadingOrder(start, place) <= 0 && inReadingOrder(place, { ...to, start: 0 }) < 0;
  const pages = (book.pages ?? []).filter(isInside);
  const opening = pageAt(book, start);
  if (opening && !pages.includes(opening)) pages.unshift({ ...opening, ...start });
  const emphasis = (book.emphasis ?? []).filter(isInside).map(moved);
  return { title: name, book: book.title, language: book.language, sections, pages: pages.map(moved), emphasis };
}

/** @param {number} section */
function startOf(section) {
  return { section, paragraph: 0 };
}

/** @param {TextDocument} document @param {number} first @param {number} end */
function wordsIn({ sections }, first, end) {
  return sections.slice(first, end).reduce((sum, { paragraphs }) => sum + countWords(paragraphs), 0);
}
