// The per-frame controller. It takes commands from the popup, the sidebar and the shortcuts.

/** @import { Preferences } from "../shared/preferences.js" */
/** @import { PageCommand, PageStatus, PageUpdate, Place, Settings, Span, Viewer } from "../shared/types.js" */
import { replaceableSignal, setWatchedElsewhere } from "../shared/signals.js";
import { Highlighter } from "./highlighter.js";
import { OwnMarks } from "./own-marks.js";
import { PageRun } from "./page-run.js";
import { followSelection } from "./selection.js";
import { SkimView, watchSkimKey } from "./skim-view.js";
import { chooseSection, followScroll, revealStart, revealText } from "./viewport.js";

/**
 * Where the text is: a web page, or the reading view.
 * @typedef {object} Host
 * @property {(settings: Settings) => boolean} isAutomatic whether it is highlighted without being asked
 * @property {(signal: AbortSignal) => Promise<import("./anchoring.js").Anchored | null>} read null while there is no text
 * @property {() => string} name the notebook's name for the text on show
 * @property {typeof import("./page-watch.js").watchPage} [watch] for a text that may change
 */

/** Decides when this frame is read, highlighted and skimmed, and keeps the popup and the sidebar informed. */
export class FrameController {
  #preferences;
  #host;
  #automatic;
  #highlighting;
  /** @type {PageRun | null} */
  #run = null;
  /** @type {Highlighter | null} */
  #highlighter = null;
  /** @type {OwnMarks | null} */
  #ownMarks = null;
  #skimming = false;
  /** @type {SkimView | null} */
  #skimView = null;
  /** @type {Set<Viewer>} named "popup", "sidebar" or "toolbar" */
  #viewers = new Set();
  #nextRun = replaceableSignal();
  #nextHighlighter = replaceableSignal();
  #nextSkimView = replaceableSignal();
  #nextScrollWatch = replaceableSignal();
  #nextSelectionWatch = replaceableSignal();
  #stuck = false;

  /** @param {Preferences} preferences @param {Host} host */
  constructor(preferences, host) {
    this.#host = host;
    this.#preferences = preferences;
    this.#automatic = host.isAutomatic(preferences.settings);
    this.#highlighting = this.#automatic;
    preferences.onChange(() => {
      const automatic = host.isAutomatic(preferences.settings);
      if (automatic !== this.#automatic) this.#highlighting = automatic;
      this.#automatic = automatic;
      this.#adjust();
    });
    // A page kept for the Back button loses its ports without being told.
    addEventListener("pagehide", () => {
      for (const port of this.#viewers) {
        port.disconnect();
        if (port.name !== "toolbar") this.#viewers.delete(port);
      }
      this.#nextScrollWatch();
      setWatchedElsewhere(false);
      this.#run?.wantOutline(this.#skimming);
    });
    watchSkimKey(() => this.#setSkimming(!this.#skimming));
    this.#adjust();
  }

  /** Subscribes a port to this frame's status updates. @param {Viewer} port */
  addViewer(port) {
    this.#viewers.add(port);
    port.onDisconnect.addListener(() => {
      this.#viewers.delete(port);
      this.#adjust();
    });
    this.#adjust();
    if (port.name === "sidebar") this.#reportSelection();
  }

  /** @param {PageCommand} command */
  handleCommand(command) {
    switch (command.type) {
      case "highlight":
        return this.#setHighlighting(command.on);
      case "toggle":
        return this.#setHighlighting(!this.#highlighting);
      case "skim":
        return this.#setSkimming(command.on);
      case "toggle-skim":
        return this.#setSkimming(!this.#skimming);
      case "skim-amount":
        return this.#preferences.change({ skim: command.amount });
      case "density":
        return this.#preferences.change({ density: command.density });
      case "know":
        return this.#preferences.setKnown(command.term, command.known);
      case "choose":
        return this.#run?.choose([[command.key, command.choice]]);
      case "show-span":
        return this.#showSpan(command.span);
      case "show-section":
        return this.#showPlace({ section: command.section, paragraph: command.paragraph });
      case "refresh":
        return this.#run?.refresh();
      case "step":
        return this.#highlighter ? this.#highlighter.step(command.by) : this.#setHighlighting(true);
    }
  }

  /** Discards all state and reads the text again, after the host has replaced it. */
  restart() {
    this.#stop();
    this.#run = this.#highlighter = this.#skimView = this.#ownMarks = null;
    this.#adjust();
    if (this.#sidebars.length > 0) this.#reportSelection();
  }

  /** Paints again, after the host has drawn or discarded some of the same text. */
  repaint() {
    this.#highlighter?.paint();
    this.#skimView?.update();
    this.#ownMarks?.update(this.#keptName);
    this.#reportPosition();
  }

  /** Quotes the selection with its surroundings, for the sidebar to mark. */
  quoteSelection() {
    return this.#ownMarks?.quoteSelection() ?? null;
  }

  /** A private window has no notebook. */
  get #keptName() {
    return this.#preferences.isPrivate ? "" : this.#host.name();
  }

  #stop() {
    this.#nextRun();
    this.#nextHighlighter();
    this.#nextSkimView();
  }

  /** Returns what is known about the page, for the popup, or null if it has not been read. */
  snapshot() {
    return this.#run?.snapshot() ?? null;
  }

  get #sidebars() {
    return [...this.#viewers].filter((port) => port.name === "sidebar");
  }

  /**
   * Marks a section as the current one.
   * @param {number | null} section null leaves it to the scroll position, which alone can tell parts apart
   */
  #choose(section) {
    chooseSection(section === null ? null : this.#run?.startOf({ section, paragraph: 0 }));
    this.#reportPosition();
  }

  /** @param {Span} span */
  async #showSpan(span) {
    revealText((await this.#run?.render(span)) ?? []);
    this.#choose(this.#run?.partsOf(span.section).length ? null : span.section);
  }

  /** @param {Place} place */
  async #showPlace(place) {
    await this.#run?.render({ ...place, start: 0, end: 0 });
    revealStart(this.#run?.startOf(place), place.paragraph === 0);
    this.#choose(place.paragraph > 0 ? null : place.section);
  }

  /** Tells open sidebars which section is in view, now and as the page scrolls. */
  #reportPosition() {
    const signal = this.#nextScrollWatch();
    const run = this.#run;
    if (!run || this.#sidebars.length === 0) return;
    const places = (run.snapshot()?.document.sections ?? []).flatMap((_, section) => {
      const paragraphs = new Set([0, ...run.partsOf(section).map(({ paragraph }) => paragraph)]);
      return [...paragraphs].map((paragraph) => ({ section, paragraph }));
    });
    followScroll(
      places.map((place) => run.startOf(place)),
      (index) => places[index] && this.#tellSidebars({ type: "position", place: places[index] }),
      signal,
    );
  }

  #reportSelection() {
    const signal = this.#nextSelectionWatch();
    if (this.#run)
      followSelection(this.#run, (selected) => this.#tellSidebars({ type: "selection", selected }), signal);
  }

  /** @param {PageUpdate} update */
  #tellSidebars(update) {
    for (const port of this.#sidebars) port.postMessage(update);
  }

  /** @param {boolean} on */
  #setHighlighting(on) {
    this.#highlighting = on;
    this.#adjust();
  }

  /** @param {boolean} on */
  #setSkimming(on) {
    this.#skimming = on;
    this.#adjust();
  }

  /** @returns {PageStatus["skim"]} */
  get #skimStatus() {
    const sections = this.#run?.snapshot()?.sections ?? [null];
    const whenDone = sections.some((summary) => summary?.skim.length) ? "ready" : "empty";
    const state = sections.includes(null) ? "reading" : whenDone;
    return { on: this.#skimming, amount: this.#preferences.settings.skim, state };
  }

  /** Starts and stops work to match what is wanted now. */
  #adjust() {
    const hasSidebar = this.#sidebars.length > 0;
    setWatchedElsewhere(hasSidebar);
    if ((this.#highlighting || this.#skimming || hasSidebar) !== Boolean(this.#run)) {
      const signal = this.#nextRun();
      const reanchor = () => this.#highlighter?.reanchor() ?? false;
      this.#run = this.#run ? null : new PageRun(this.#host, () => this.#publish(), reanchor, signal);
      this.#ownMarks = this.#run && new OwnMarks(this.#run, signal);
    }
    const run = this.#run;
    if (this.#highlighting !== Boolean(this.#highlighter)) {
      const signal = this.#nextHighlighter();
      const kept = this.#ownMarks?.kept;
      this.#highlighter =
        run && kept && this.#highlighting ? new Highlighter(run, this.#preferences, kept, signal) : null;
    }
    if (this.#skimming !== Boolean(this.#skimView)) {
      const signal = this.#nextSkimView();
      this.#skimView = run && this.#skimming ? new SkimView(run, this.#preferences, signal) : null;
    }
    if (!hasSidebar) this.#nextSelectionWatch();
    run?.wantOutline(hasSidebar || this.#skimming);
    this.#publish();
  }

  /** Repaints, then sends the current status to every viewer. */
  #publish() {
    // Once the extension is updated or removed, Chrome leaves this script running with no APIs, so it stops.
    if (!chrome.runtime?.id) return this.#stop();
    const run = this.#run;
    const painted = this.#highlighter?.paint() ?? 0;
    this.#skimView?.update();
    this.#ownMarks?.update(this.#keptName);
    const status = {
      skim: this.#skimStatus,
      highlighting: this.#highlighting,
      density: this.#preferences.settings.density,
      marks: run?.isAnswered ? painted : null,
      language: run?.language ?? "",
      notices: run?.notices ?? [],
    };
    for (const port of this.#viewers) {
      /** @param {PageUpdate} update */
      const send = (update) => port.postMessage(update);
      send({ type: "status", status });
      if (port.name !== "sidebar" || !run) continue;
      send({ type: "snapshot", snapshot: run.snapshot(this.#preferences), name: this.#keptName });
    }
    this.#reportPosition();
    this.#setStuck(run?.isStuck ?? false);
  }

  /** Shows or clears the toolbar's error badge. @param {boolean} stuck */
  #setStuck(stuck) {
    if (stuck !== this.#stuck) chrome.runtime.sendMessage({ type: "stuck", stuck }).catch(() => {});
    this.#stuck = stuck;
  }
}
