/** @import { Preferences } from "../shared/preferences.js" */
/** @import { PageCommand, PageUpdate } from "../shared/types.js" */
import { setWatchedElsewhere, takingTurns } from "../shared/signals.js";
import { isAutomatic } from "./automatic-sites.js";
import { chooseHere } from "./choices.js";
import { Highlighter } from "./highlighter.js";
import { PageRun } from "./page-run.js";
import { chooseSection, followScroll, revealHeading, revealText } from "./viewport.js";

/** Decides when this frame is read and highlighted, and keeps the popup and the sidebar informed. */
export class FrameController {
  #preferences;
  #automatic;
  #highlighting;
  /** @type {PageRun | null} */
  #run = null;
  /** @type {Highlighter | null} */
  #highlighter = null;
  /** @type {Set<chrome.runtime.Port>} ports named "popup" or "sidebar" */
  #viewers = new Set();
  #nextRun = takingTurns();
  #nextHighlighter = takingTurns();
  #nextScrollWatch = takingTurns();
  #stuck = false;

  /** @param {Preferences} preferences */
  constructor(preferences) {
    this.#preferences = preferences;
    this.#automatic = isAutomatic(preferences.settings);
    this.#highlighting = this.#automatic;
    preferences.onChange(() => {
      const automatic = isAutomatic(preferences.settings);
      if (automatic !== this.#automatic) this.#highlighting = automatic;
      this.#automatic = automatic;
      this.#adjust();
    });
    // A page kept for the Back button loses its ports without being told.
    addEventListener("pagehide", () => {
      for (const port of this.#viewers) port.disconnect();
      this.#viewers.clear();
      this.#nextScrollWatch();
      setWatchedElsewhere(false);
      this.#run?.wantOutline(false);
    });
    this.#adjust();
  }

  /** @param {chrome.runtime.Port} port */
  addViewer(port) {
    this.#viewers.add(port);
    port.onDisconnect.addListener(() => {
      this.#viewers.delete(port);
      this.#adjust();
    });
    this.#adjust();
  }

  /** @param {PageCommand} command */
  obey(command) {
    switch (command.type) {
      case "highlight":
        return this.#setHighlighting(command.on);
      case "toggle":
        return this.#setHighlighting(!this.#highlighting);
      case "density":
        return this.#preferences.change({ density: command.density });
      case "know":
        return this.#preferences.setKnown(command.term, command.known);
      case "choose":
        chooseHere(command.key, command.choice);
        return this.#publish();
      case "show-span":
        revealText(this.#run?.rangeAt(command.span));
        return this.#choose(command.span.section);
      case "show-section":
        revealHeading(this.#run?.sectionStarts()[command.section]);
        return this.#choose(command.section);
      case "refresh":
        return this.#run?.refresh();
      case "step":
        return this.#highlighter ? this.#highlighter.step(command.by) : this.#setHighlighting(true);
    }
  }

  get #sidebars() {
    return [...this.#viewers].filter((port) => port.name === "sidebar");
  }

  /** @param {number} section */
  #choose(section) {
    chooseSection(this.#run?.sectionStarts()[section]);
    this.#reportPosition();
  }

  #reportPosition() {
    const signal = this.#nextScrollWatch();
    if (!this.#run) return;
    for (const port of this.#sidebars) {
      followScroll(this.#run.sectionStarts(), (section) => port.postMessage({ type: "position", section }), signal);
    }
  }

  /** @param {boolean} on */
  #setHighlighting(on) {
    this.#highlighting = on;
    this.#adjust();
  }

  /** Starts and stops work to match what is wanted now. */
  #adjust() {
    const hasSidebar = this.#sidebars.length > 0;
    setWatchedElsewhere(hasSidebar);
    if ((this.#highlighting || hasSidebar) !== Boolean(this.#run)) {
      const signal = this.#nextRun();
      const mend = () => this.#highlighter?.mend() ?? false;
      this.#run = this.#run ? null : new PageRun(() => this.#publish(), mend, signal);
    }
    const run = this.#run;
    if (this.#highlighting !== Boolean(this.#highlighter)) {
      const signal = this.#nextHighlighter();
      this.#highlighter = run && this.#highlighting ? new Highlighter(run, this.#preferences, signal) : null;
    }
    run?.wantOutline(hasSidebar);
    this.#publish();
  }

  #publish() {
    // Once the extension is updated or removed, a script left behind in Chrome can only tidy up.
    if (!chrome.runtime?.id) {
      this.#nextRun();
      this.#nextHighlighter();
      return;
    }
    const run = this.#run;
    const painted = this.#highlighter?.paint() ?? 0;
    const status = {
      highlighting: this.#highlighting,
      density: this.#preferences.settings.density,
      marks: run?.isAnswered ? painted : null,
      notices: run?.notices ?? [],
    };
    for (const port of this.#viewers) {
      /** @param {PageUpdate} update */
      const send = (update) => port.postMessage(update);
      send({ type: "status", status });
      if (port.name !== "sidebar" || !run) continue;
      send({ type: "snapshot", snapshot: run.snapshot((key) => this.#preferences.knows(key)) });
    }
    this.#reportPosition();
    this.#setStuck(run?.isStuck ?? false);
  }

  /** @param {boolean} stuck */
  #setStuck(stuck) {
    if (stuck !== this.#stuck) chrome.runtime.sendMessage({ type: "stuck", stuck }).catch(() => {});
    this.#stuck = stuck;
  }
}
