// Shows a PDF as its own pages. They appear at once, and get their highlights when the server has read the text.

/** @import { PDFDocumentProxy } from "pdfjs-dist" */
/** @import { TextDocument } from "../../shared/types.js" */
/** @import { Chapter } from "../chapters.js" */
/** @import { Spot, Stage, View } from "../types.js" */
import { indexBeingRead, readWithin, revealStart } from "../../content/viewport.js";
import { inReadingOrder } from "../../shared/text.js";
import { byId } from "../../ui/dom.js";
import { chaptersOf, excerptOf, WHOLE } from "../chapters.js";
import { loadPdfJs } from "../libraries.js";
import { ChapterMenu, PageField, showTitle } from "../toolbar.js";
import { PdfAnchoring } from "./anchoring.js";
import { setUpFind, setUpZoom } from "./controls.js";
import { Pages } from "./pages.js";

/** A chapter is ranked only once scrolling has rested in it. */
const SETTLE_MS = 200;
const STILL_PX = 8;

/** @implements {View} */
export class PdfView {
  /** @type {{book: TextDocument, chapters: Chapter[], anchoring: PdfAnchoring, menu: ChapterMenu} | null} */
  #text = null;
  /** The chapter that has highlights. It follows the scroll, unless it is the whole text. */
  #chapter = 0;
  /** @type {number | null} the chapter that was last handed to the stage */
  #ranked = null;
  /** @type {number | null} where the view stood when a chapter was chosen, which holds until the view moves */
  #chosenAt = null;
  /** @type {Omit<Spot, "chapter">} */
  #location = {};
  #pdf;
  #pages;
  #stage;
  #signal;

  /** @param {PDFDocumentProxy} pdf @param {string} name @param {Stage} stage @param {AbortSignal} signal */
  static async open(pdf, name, stage, signal) {
    const pages = new Pages(await loadPdfJs(), pdf, byId("pdf"), stage.repaint, signal);
    showTitle(name);
    const [labels] = await Promise.all([pdf.getPageLabels().catch(() => null), pages.ready]);
    signal.throwIfAborted();
    return new PdfView(pdf, pages, labels, stage, signal);
  }

  /**
   * @param {PDFDocumentProxy} pdf @param {Pages} pages @param {string[] | null} own the file's page labels
   * @param {Stage} stage @param {AbortSignal} signal
   */
  constructor(pdf, pages, own, stage, signal) {
    this.#pdf = pdf;
    this.#pages = pages;
    this.#stage = stage;
    this.#signal = signal;
    readWithin(pages.scroller);
    setUpZoom(pages, signal);
    setUpFind(pages, signal);
    pages.scroller.focus();

    const labels = Array.from({ length: pdf.numPages }, (_, index) => own?.[index] || String(index + 1));
    const field = new PageField(labels, (index) => stage.jump({ chapter: this.#chapter, page: index + 1 }), signal);
    const nothing = () => {};
    const hooks = { pushCurrentPosition: stage.leave, push: nothing, pushPage: nothing };
    pages.links.setHistory({ ...hooks, back: () => history.back(), forward: () => history.forward() });

    let timer = 0;
    pages.on("updateviewarea", ({ location: { pageNumber, left, top } }) => {
      this.#location = { page: pageNumber, left, top, zoom: pages.viewer.currentScaleValue };
      field.show(labels[pages.viewer.currentPageNumber - 1]);
      clearTimeout(timer);
      timer = setTimeout(() => signal.aborted || this.#followScroll(), SETTLE_MS);
    });
    pages.viewer.update();
  }

  get spot() {
    return { ...this.#location, chapter: this.#chapter };
  }

  /** @param {Spot} spot */
  async go({ chapter, page, left, top, zoom }) {
    const { viewer, scroller } = this.#pages;
    this.#chapter = chapter;
    if (zoom) viewer.currentScaleValue = zoom;
    if (page) {
      const pageNumber = Math.min(page, viewer.pagesCount);
      const destArray = top === undefined ? undefined : [null, { name: "XYZ" }, left, top, null];
      viewer.scrollPageIntoView({ pageNumber, destArray, allowNegativeOffset: true });
    } else if (this.#text?.chapters[chapter]) {
      const { anchoring, chapters } = this.#text;
      await anchoring.render({ ...chapters[chapter].from, start: 0, end: 0 });
      revealStart(anchoring.startOf(chapters[chapter].from), true);
    }
    // pdf.js reports its position only at the next frame, and the old one would be remembered meanwhile.
    viewer.update();
    this.#chosenAt = page ? null : scroller.scrollTop;
    scroller.focus();
    if (!this.#signal.aborted) this.#followScroll();
  }

  async wholeText() {
    return this.#text?.book ?? null;
  }

  /** Every page is in the one scrolling list, and the chapter follows the scroll. */
  async turnTo() {
    this.#stage.leave();
    return this.#text && { document: this.#text.book, anchoring: this.#text.anchoring };
  }

  /** Takes the server's text of the file. @param {TextDocument} book */
  async setText(book) {
    const outline = await this.#pdf.getOutline().catch(() => null);
    if (this.#signal.aborted) return;
    const chapters = chaptersOf(book, Boolean(outline?.length));
    const names = chapters.map(({ name }) => name);
    const menu = new ChapterMenu(names, (chapter) => this.#stage.jump({ chapter }), this.#signal);
    this.#text = { book, chapters, menu, anchoring: new PdfAnchoring(book, this.#pages) };
    this.#chosenAt = null;
    this.#followScroll();
  }

  /** Hands the chapter in view to the stage, if it has changed. */
  #followScroll() {
    if (!this.#text || this.#pages.isSeeking) return;
    const { book, chapters, anchoring, menu } = this.#text;
    const hasMoved = this.#chosenAt === null || Math.abs(this.#pages.scroller.scrollTop - this.#chosenAt) > STILL_PX;
    if (hasMoved && this.#chapter !== WHOLE) {
      // A chapter that opens a page begins at its top, however far down its heading stands.
      const starts = chapters.map(({ from }) => {
        const page = book.pages?.find((start) => inReadingOrder(start, { ...from, start: 0 }) === 0);
        return page ? this.#pages.element(page.number) : anchoring.startOf(from);
      });
      this.#chapter = indexBeingRead(starts);
    }
    if (this.#chapter === this.#ranked) return;
    this.#ranked = this.#chapter;
    const chapter = chapters[this.#chapter];
    const document = chapter ? excerptOf(book, chapter) : book;
    menu.show(this.#chapter);
    showTitle(document.title, document.book);
    this.#stage.show({ document, anchoring: chapter ? new PdfAnchoring(document, this.#pages) : anchoring });
  }
}
