// Maps the text of a wiki page's links to the titles of the articles that they lead to.

import { endsSentence } from "./prose.js";

/** Citations and external links. A citation links "Nature" to a journal, which says nothing of the word in the text. */
const IGNORED_LINKS = `.references, .reflist, .refbegin, .mw-references-wrap, .reference, .mw-ref, cite,
  .mw-editsection, .external, .extiw`;
const NAMESPACE = /^[\p{L} ]+:\S/u;

/**
 * @param {Element} root
 * @param {string} subject The page's title. Its own subject is never another article.
 * @param {string} boilerplate Selects what is not running text.
 * @returns {import("./slices.js").Work<[string, string][]>} Words and title; the subject comes first, then the running text's.
 */
export function* findLinks(root, subject, boilerplate) {
  /** @type {[string, string][]} */
  const inText = [];
  /** @type {[string, string][]} */
  const elsewhere = [];
  const base = new URL(root.baseURI);
  const own = withoutQualifier(subject).toLowerCase();
  for (const anchor of root.querySelectorAll("a[href]")) {
    yield;
    const label = (anchor.textContent ?? "").replace(/\s+/g, " ").trim();
    const title = label && !anchor.closest(IGNORED_LINKS) && titleAt(anchor.getAttribute("href") ?? "", base);
    if (!title || title === subject) continue;
    const name = withoutQualifier(title);
    const isNamed = label.toLowerCase().startsWith(name.toLowerCase());
    const isInText = !anchor.closest(`${boilerplate}, table`);
    // A navigation box links "Chile" to "Economy of Chile".
    if (!isInText && !isNamed) continue;
    // "glaciers" links "glacier" too.
    const labels = isNamed ? [label, label.slice(0, name.length)] : [label];
    if (name === title && isCapitalisedByPosition(anchor)) labels.push(...labels.map(uncapitalised));
    for (const words of new Set(labels)) {
      if (words.toLowerCase() !== own) (isInText ? inText : elsewhere).push([words, title]);
    }
  }
  const seen = new Set();
  /** @type {[string, string][]} */
  const itself = [withoutQualifier(subject), uncapitalised(withoutQualifier(subject))].map((words) => [words, subject]);
  return [...itself, ...inText, ...elsewhere].filter(([words]) => !seen.has(words) && seen.add(words));
}

/**
 * The title of the same wiki's article at an address, or "".
 * @param {string} href
 * @param {URL} base
 */
function titleAt(href, base) {
  const url = href.startsWith("#") ? null : URL.parse(href, base.href);
  if (url?.host !== base.host) return "";
  // A saved wiki has a file for each article.
  const path = /\/wiki\/(.+)/.exec(url.pathname)?.[1] ?? url.pathname.replace(/^.*\/|\.html$/g, "");
  // Unlike decodeURIComponent, this does not throw at a stray "%".
  const decoded = new URLSearchParams(`title=${path.replace(/[+&]/g, encodeURIComponent)}`);
  const title = (url.searchParams.get("title") ?? decoded.get("title") ?? "").replaceAll("_", " ");
  return NAMESPACE.test(title) ? "" : title;
}

/**
 * Whether a link starts a sentence, list item or table cell, and is not in italics as a work's title is.
 * @param {Element} anchor
 */
function isCapitalisedByPosition(anchor) {
  const before = anchor.previousSibling?.textContent?.trim() ?? "";
  return (before === "" || endsSentence(before)) && !anchor.closest("i") && !anchor.querySelector("i");
}

/** @param {string} title */
function withoutQualifier(title) {
  return title.replace(/ \([^()]*\)$/, "");
}

/** @param {string} words */
function uncapitalised(words) {
  return words.charAt(0).toLowerCase() + words.slice(1);
}
