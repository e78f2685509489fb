// A PDF's pages, as pdf.js draws them. It keeps only about ten at a time, so memory does not grow with the file.

/** @import { PDFDocumentProxy } from "pdfjs-dist" */
import { Problem } from "../../shared/problem.js";
import { el } from "../../ui/dom.js";
import { libraryAddress, loadPdfJs } from "../libraries.js";

/** A page that takes longer than this to draw is no longer waited for. */
const DRAW_MS = 8000;

/** @type {Promise<import("pdfjs-dist").PDFWorker> | null} Each file has its own, so one that hangs holds up no other. */
let spareWorker = null;

/** Starts pdf.js before there is a file, since that is much of the wait for a first page. */
export function warmUp() {
  spareWorker ??= loadPdfJs().then(({ core }) => new core.PDFWorker());
  return spareWorker;
}

/**
 * Opens a PDF, and closes it when the signal aborts.
 * @param {Blob} file @param {AbortSignal} signal
 */
export async function openPdf(file, signal) {
  const [{ core }, worker, data] = await Promise.all([loadPdfJs(), warmUp(), file.arrayBuffer()]);
  signal.throwIfAborted();
  spareWorker = null;
  const task = core.getDocument({
    data,
    worker,
    cMapUrl: libraryAddress("pdfjs/cmaps/"),
    iccUrl: libraryAddress("pdfjs/iccs/"),
    standardFontDataUrl: libraryAddress("pdfjs/standard_fonts/"),
    wasmUrl: libraryAddress("pdfjs/wasm/"),
    useWorkerFetch: true,
  });
  signal.addEventListener("abort", () => task.destroy().finally(() => worker.destroy()));
  try {
    const pdf = await task.promise;
    await pdf.getPage(1);
    return pdf;
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "PasswordException") {
      throw new Problem("damaged", "This PDF is damaged or cut short. Download it again.");
    }
    throw new Problem(
      "encrypted",
      "This PDF is encrypted. Open it with its password, and save or print a copy without one.",
    );
  }
}

/** The scrolling list of pages. It has no scripting manager, so a PDF's scripts never run. */
export class Pages {
  /** @type {WeakSet<Element>} text layers that are complete */
  #layers = new WeakSet();
  /** @type {Map<number, Text[]>} */
  #nodes = new Map();
  /** How many calls of `draw` are waiting. */
  #seeking = 0;
  #signal;

  /**
   * @param {Awaited<ReturnType<typeof loadPdfJs>>} library @param {PDFDocumentProxy} pdf @param {HTMLElement} root
   * @param {() => void} onRedrawn called when ranges in the text layers have become stale @param {AbortSignal} signal
   */
  constructor({ core, web }, pdf, root, onRedrawn, signal) {
    this.#signal = signal;
    const list = el("div", { class: "pdfViewer" });
    this.scroller = el("div", { class: "pdf-scroller", tabindex: "0", role: "region", "aria-label": "Pages" }, list);
    root.replaceChildren(this.scroller);
    const eventBus = new web.EventBus();
    const externalLinkTarget = web.LinkTarget.BLANK;
    const linkService = new web.PDFLinkService({ eventBus, externalLinkTarget, ignoreDestinationZoom: true });
    const options = {
      container: this.scroller,
      viewer: list,
      eventBus,
      linkService,
      findController: new web.PDFFindController({ eventBus, linkService }),
      annotationMode: core.AnnotationMode.ENABLE,
      annotationEditorMode: core.AnnotationEditorType.DISABLE,
      imageResourcesPath: libraryAddress("pdfjs/images/"),
      abortSignal: signal,
    };
    this.viewer = new web.PDFViewer(options);
    this.events = eventBus;
    this.links = linkService;
    linkService.setViewer(this.viewer);
    linkService.setDocument(pdf);
    eventBus.on("pagesinit", () => {
      // The automatic zoom stops at 125%, which leaves slides small.
      const { width, height } = this.viewer.getPageView(0).viewport;
      this.viewer.currentScaleValue = width > height ? "page-fit" : "auto";
    });
    this.ready = new Promise((resolve) => eventBus.on("pagesinit", resolve));
    this.viewer.setDocument(pdf);
    signal.addEventListener("abort", () => {
      this.viewer.setDocument(/** @type {any} */ (null));
      this.scroller.remove();
    });
    this.#watchLayers(onRedrawn);
  }

  /** Whether the view is on its way to some text, and so may not be where it will stop. */
  get isSeeking() {
    return this.#seeking > 0;
  }

  /** @param {number} number @returns {HTMLElement | null} */
  element(number) {
    return this.viewer.getPageView(number - 1)?.div ?? null;
  }

  /** The text nodes of a page that is drawn. The array is the same for as long as the nodes are. @param {number} number */
  textNodes(number) {
    const layer = this.#layerOf(number);
    if (!layer) return null;
    if (!this.#nodes.has(number)) {
      const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
      const nodes = [];
      while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
      this.#nodes.set(number, nodes);
    }
    return this.#nodes.get(number);
  }

  /** @param {Range} range */
  numbersUnder(range) {
    const drawn = [...this.scroller.querySelectorAll(".page:has(> .textLayer)")];
    return drawn
      .filter((page) => range.intersectsNode(page))
      .map((page) => Number(page.getAttribute("data-page-number")));
  }

  /** Scrolls to a page that is not drawn, and waits until it is. @param {number} number */
  async draw(number) {
    if (this.#layerOf(number)) return;
    const waiting = new AbortController();
    this.#seeking++;
    await new Promise((resolve) => {
      this.on("textlayerrendered", () => this.#layerOf(number) && resolve(null), waiting.signal);
      setTimeout(resolve, DRAW_MS);
      this.viewer.scrollPageIntoView({ pageNumber: number });
    });
    waiting.abort();
    this.#seeking--;
  }

  /** @param {string} name one of pdf.js's events @param {(event: any) => unknown} listener */
  on(name, listener, signal = this.#signal) {
    this.events.on(name, listener, { signal });
  }

  /** @param {number} number @returns {HTMLElement | null} */
  #layerOf(number) {
    const layer = this.viewer.getPageView(number - 1)?.textLayer?.div;
    return layer?.isConnected && !layer.hidden && this.#layers.has(layer) ? layer : null;
  }

  /** A layer's nodes change when it is drawn, zoomed or discarded, and when Find marks it. @param {() => void} onRedrawn */
  #watchLayers(onRedrawn) {
    let frame = 0;
    const forgetStale = () => {
      for (const [number, nodes] of this.#nodes) {
        if (!nodes[0]?.isConnected || !nodes.every((node) => node.isConnected)) this.#nodes.delete(number);
      }
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => this.#signal.aborted || onRedrawn());
    };
    this.on("textlayerrendered", ({ source }) => {
      if (source.textLayer) this.#layers.add(source.textLayer.div);
      forgetStale();
    });
    this.on("updatetextlayermatches", forgetStale);
  }
}
