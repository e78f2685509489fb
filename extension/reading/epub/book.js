// An EPUB as a book: its own pages, pictures and styles, a chapter at a time. The server never gets the file.

/** @import { PageStart } from "../../shared/types.js" */
/** @import { Book } from "../types.js" */
import { anchored } from "../../content/anchoring.js";
import { runInSlices } from "../../content/reader/slices.js";
import { inReadingOrder } from "../../shared/text.js";
import { el } from "../../ui/dom.js";
import { Archive, MAX_MEDIA_BYTES, splitAnchor } from "./archive.js";
import { pageStarts, readChapter } from "./chapter-text.js";
import { Contents } from "./contents.js";
import { elementNamed, renderFile } from "./markup.js";
import { readPackage } from "./package.js";
import { Resources } from "./resources.js";
import { readWhole } from "./whole-text.js";

/** @param {File} file @returns {Promise<Book>} */
export async function openEpub(file) {
  const [archive, ...ownSheets] = await Promise.all([
    Archive.open(file),
    sheetAt("/content/highlights.css"),
    sheetAt("/reading/epub/book.css"),
  ]);
  const book = readPackage(archive);
  const contents = new Contents(archive, book);
  const [title, { language, pages }] = [book.title || file.name, book];
  const chapters = contents.chapters.length > 1 ? contents.chapters.map(({ name }) => name) : [];

  /**
   * Sets a chapter in `root`, and reads its text.
   * @param {HTMLElement} root @param {number} chapter @param {Resources} resources @param {AbortSignal} signal
   */
  async function setChapter(root, chapter, resources, signal) {
    /** @type {Map<string, ShadowRoot>} */
    const files = new Map();
    function* work() {
      for (const file of contents.filesOf(chapter)) {
        const shadow = renderFile(archive, resources, file, ownSheets);
        files.set(file.path, shadow);
        root.append(shadow.host);
        yield;
      }
      return yield* readChapter(root, chapters[chapter] ?? title, Boolean(chapters[chapter]));
    }
    /** @param {string} anchor */
    const find = (anchor) => {
      const { path, id } = splitAnchor(anchor);
      const shadow = files.get(path);
      return (shadow && (id ? elementNamed(shadow, id) : shadow.host)) ?? null;
    };

    const page = await runInSlices(work(), signal);
    const marks = pages.map(({ label, anchor }) => ({ label, mark: find(anchor) }));
    const text = anchored(page);
    const starts = withOpening(pageStarts(page, marks), pages);
    Object.assign(text.document, { book: chapters[chapter] && title, pages: starts });
    return { text, find };
  }

  return {
    language,
    chapters,
    pages,
    chapterOf: (anchor) => contents.chapterOf(anchor),
    readWhole(signal) {
      // The book's styles decide what is text, but its pictures and fonts are not needed.
      const styles = new Resources(archive, 0);
      return readWhole(chapters.length, (root, chapter) => setChapter(root, chapter, styles, signal));
    },
    async set(parent, chapter, follow, signal) {
      const root = parent.appendChild(el("div", { class: "epub" }));
      root.addEventListener("click", (event) => {
        const anchor = anchorClicked(event);
        if (anchor && contents.chapterOf(anchor) >= 0) follow(anchor);
      });
      const resources = new Resources(archive, MAX_MEDIA_BYTES);
      resources.showUntil(signal);
      const set = await setChapter(root, chapter, resources, signal);
      await settled(root);
      return set;
    },
  };
}

/** @param {string} address */
async function sheetAt(address) {
  return new CSSStyleSheet().replace(await (await fetch(address)).text());
}

/** Returns the anchor of a clicked link into the book, which the browser then does not follow. @param {MouseEvent} event */
function anchorClicked(event) {
  const link = event.composedPath().find((node) => node instanceof Element && node.hasAttribute("data-anchor"));
  if (!(link instanceof Element)) return null;
  event.preventDefault();
  return link.getAttribute("data-anchor");
}

/** Resolves when the pictures and fonts have their sizes, so that a place in the chapter will stay put. @param {HTMLElement} root */
async function settled(root) {
  const pictures = [...root.children].flatMap(({ shadowRoot }) => [...(shadowRoot?.querySelectorAll("img") ?? [])]);
  const loading = pictures.filter((picture) => picture.complete === false && picture.loading !== "lazy");
  await Promise.all(
    loading.map((picture) => new Promise((done) => Object.assign(picture, { onload: done, onerror: done }))),
  );
  await document.fonts.ready;
}

/**
 * Sorts a chapter's pages, and adds the one that is under way when it begins.
 * @param {PageStart[]} starts @param {Book["pages"]} pages
 */
function withOpening(starts, pages) {
  const [first] = starts.sort(inReadingOrder);
  const opening = { section: 0, paragraph: 0, start: 0 };
  const isInside = first && first.number > 1 && inReadingOrder(opening, first) < 0;
  return isInside
    ? [{ ...opening, number: first.number - 1, label: pages[first.number - 2].label }, ...starts]
    : starts;
}
