// The content script's entry point: creates this frame's controller and connects it to the extension's messages.

/** @import { PageCommand, Settings } from "../shared/types.js" */
import { Preferences } from "../shared/preferences.js";
import { noticeOf } from "../shared/problem.js";
import { isListed, isWikipedia } from "../shared/sites.js";
import { anchored } from "./anchoring.js";
import { FrameController } from "./frame-controller.js";
import { readPageInSlices } from "./page-reader.js";
import { currentPlace } from "./page-run.js";
import { watchPage } from "./page-watch.js";
import { Passages } from "./passages.js";

/** @type {import("./frame-controller.js").Host} */
const WEB_PAGE = {
  isAutomatic,
  name: currentPlace,
  read: (signal) => readPageInSlices(document, signal).then(anchored),
  watch: watchPage,
};

/** @type {Promise<void> | undefined} */
let started;

/** MediaWiki's classes for what is not an article being read: other namespaces, editing, history, the main page. */
const NOT_AN_ARTICLE =
  /(^| )(ns--?[1-9]|action-(?!view( |$))|page-(Main_Page|Pagina_principale|Hoofdpagina|Заглавная_страница|メインページ)( |$))/;

/** Resolves once this frame answers the popup and the sidebar. Only the first call does anything. */
export function start() {
  started ??= listen();
  return started;
}

async function listen() {
  const preferences = Preferences.open(chrome.extension.inIncognitoContext);
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
  }
  const controller = new FrameController(await preferences, WEB_PAGE);
  chrome.runtime.onConnect.addListener((port) => controller.addViewer(port));
  // The page is read afresh each time, since it may have changed and nothing need be watching it.
  const read = () => readPageInSlices(document).then(anchored);
  listenForCommands(controller, new Passages({ wholeText: async () => (await read()).document, turnTo: read }));
}

/** @param {FrameController} controller @param {Passages} passages */
export function listenForCommands(controller, passages) {
  chrome.runtime.onMessage.addListener((/** @type {PageCommand} */ command) => void controller.handleCommand(command));
  chrome.runtime.onMessage.addListener(({ type }, _, respond) => {
    if (type === "snapshot") respond(controller.snapshot());
    else if (type === "quote-selection") respond(controller.quoteSelection());
  });
  chrome.runtime.onMessage.addListener(({ type, passage }, _, respond) => {
    if (type === "show-passage") passages.show(passage).then(respond, () => respond(false));
    else if (type === "whole-text") {
      passages.wholeText().then(
        (document) => respond({ document }),
        (error) => respond({ problem: noticeOf(error) }),
      );
    } else return;
    return true;
  });
  // Tells an open sidebar that this tab can now be read.
  chrome.runtime.sendMessage({ type: "started" }).catch(() => {});
}

/**
 * Whether this page is highlighted without being asked.
 * @param {Settings} settings
 */
function isAutomatic({ wikipedia, sites }) {
  const host = location.hostname;
  if (!isWikipedia(host)) return isListed(sites, host);
  return wikipedia && host !== "www.wikipedia.org" && !NOT_AN_ARTICLE.test(document.body?.className ?? "");
}
