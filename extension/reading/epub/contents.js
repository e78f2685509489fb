// Divides an EPUB into chapters by its own table of contents. It works on the files' source, since parsing a whole
// textbook would take seconds.

/** @import { Archive } from "./archive.js" */
/** @import { Entry, Package } from "./package.js" */
import { countWords, oneLine } from "../../shared/text.js";
import { isPart } from "../chapters.js";
import { splitAnchor } from "./archive.js";

/** @typedef {{file: number, offset: number, id: string}} Point A file of the spine, and an element in its source, if not its start. */
/** @typedef {{name: string, from: Point}} EpubChapter It ends where the next begins. */

/** @param {Point} a @param {Point} b */
const inOrder = (a, b) => a.file - b.file || a.offset - b.offset;

export class Contents {
  #archive;
  #spine;

  /** @param {Archive} archive @param {Package} book */
  constructor(archive, { spine, contents }) {
    this.#archive = archive;
    this.#spine = spine;
    const listed = this.#chaptersIn(contents, startOf(spine.length), contents.length === 1);
    const files = new Set(listed.map(({ from }) => from.file));
    // A file outside the reading order, such as one of notes, belongs to no other chapter.
    const unlisted = spine.flatMap(({ isLinear }, file) =>
      file === 0 || listed.length === 0 || !(isLinear || files.has(file))
        ? { name: this.#nameOf(file), from: startOf(file) }
        : [],
    );
    const sorted = [...unlisted, ...listed].sort((a, b) => inOrder(a.from, b.from));
    /** Of the entries that lead to one place, the last is the nearest to the text. */
    this.chapters = sorted.filter(({ from }, index) => !sorted[index + 1] || inOrder(from, sorted[index + 1].from) < 0);
  }

  /** Returns the index of the chapter that holds an anchor, or -1. @param {string} anchor */
  chapterOf(anchor) {
    const point = this.#pointOf(anchor);
    return point ? this.chapters.findLastIndex(({ from }) => inOrder(from, point) <= 0) : -1;
  }

  /** Lists a chapter's files, with the ids at which it begins and ends in each. @param {number} chapter or -1 for all */
  filesOf(chapter) {
    const from = this.chapters[chapter]?.from ?? startOf(0);
    const to = (chapter >= 0 && this.chapters[chapter + 1]?.from) || startOf(this.#spine.length);
    return this.#spine.slice(from.file, to.file + Math.sign(to.offset)).map(({ path }, index) => ({
      path,
      from: index === 0 ? from.id : "",
      to: from.file + index === to.file ? to.id : "",
    }));
  }

  /**
   * Makes a chapter of each entry, but of a part's children in place of the whole part.
   * @param {Entry[]} entries @param {Point} end @param {boolean} areParts @returns {EpubChapter[]}
   */
  #chaptersIn(entries, end, areParts = false) {
    /** @param {Entry} entry @returns {Point | null} */
    const firstPoint = ({ anchor, children }) =>
      this.#pointOf(anchor) ?? children.map(firstPoint).find(Boolean) ?? null;
    const starts = entries.map(firstPoint);
    return entries.flatMap(({ label, anchor, children }, index) => {
      const [from, to] = [this.#pointOf(anchor), starts.slice(index + 1).find(Boolean) ?? end];
      const own = from ? [{ name: label || this.#nameOf(from.file), from }] : [];
      const descends = children.length > 0 && (!from || areParts || isPart(label, this.#wordsBetween(from, to)));
      return descends ? [...own, ...this.#chaptersIn(children, to)] : own;
    });
  }

  /** @param {string | null} anchor @returns {Point | null} */
  #pointOf(anchor) {
    const { path, id } = splitAnchor(anchor ?? "");
    const file = this.#spine.findIndex((item) => item.path === path);
    if (file < 0) return null;
    const source = this.#source(file);
    const escaped = id.replace(/[^\w-]/g, "\\$&");
    const attribute = id ? source.search(new RegExp(`\\s(?:id|name)\\s*=\\s*["']${escaped}["']`)) : -1;
    const offset = attribute < 0 ? 0 : source.lastIndexOf("<", attribute);
    return /(?:^|>)\s*[^<\s]/.test(source.slice(0, offset)) ? { file, offset, id } : startOf(file);
  }

  /** @param {Point} from @param {Point} to */
  #wordsBetween(from, to) {
    const texts = this.#spine.slice(from.file, to.file + 1).map((_, index) => {
      const file = from.file + index;
      const source = this.#source(file).slice(index === 0 ? from.offset : 0, file === to.file ? to.offset : undefined);
      return source.replace(/<((?:\w+:)?math)\b.*?(?:<\/\1>|$)|<[^<>]*>/gs, " ");
    });
    return countWords(texts);
  }

  /** A file's source from its body on. @param {number} file */
  #source(file) {
    const source = this.#archive.text(this.#spine[file].path);
    return source.slice(Math.max(0, source.search(/<body\b/i)));
  }

  /** Names a file that the contents do not. @param {number} file */
  #nameOf(file) {
    const page = this.#archive.parse(this.#spine[file].path);
    const heading = oneLine(page.querySelector("h1, h2, h3")?.textContent ?? "");
    return heading || (file === 0 ? "Beginning" : oneLine(page.title) || `Part ${file + 1}`);
  }
}

/** @param {number} file @returns {Point} */
function startOf(file) {
  return { file, offset: 0, id: "" };
}
