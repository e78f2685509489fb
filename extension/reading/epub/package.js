// Reads what an EPUB says of itself: its title, its files in reading order (the spine), its contents and its pages.

/** @import { Archive } from "./archive.js" */
import { Problem } from "../../shared/problem.js";
import { oneLine } from "../../shared/text.js";
import { damaged, resolve } from "./archive.js";

/** @typedef {{label: string, anchor: string | null, children: Entry[]}} Entry A line of the table of contents. */
/**
 * @typedef {object} Package
 * @property {string} title
 * @property {string} language
 * @property {{path: string, isLinear: boolean}[]} spine Without the files that the archive lacks.
 * @property {Entry[]} contents
 * @property {{label: string, anchor: string}[]} pages
 */

const CONTAINER = "meta-inf/container.xml";

/** @param {Archive} archive @returns {Package} */
export function readPackage(archive) {
  if (!archive.has(CONTAINER)) {
    throw new Problem("unsupported-format", "This is a Word, OpenDocument or other ZIP file. Save it as a PDF first.");
  }
  const path = resolve(all(archive.parse(CONTAINER), "rootfile")[0]?.getAttribute("full-path") ?? "", "") ?? "";
  const root = archive.parse(path);
  const items = new Map(all(root, "item").map((item) => [item.getAttribute("id"), item]));
  /** @param {Element | undefined} item */
  const pathOf = (item) => (item && resolve(item.getAttribute("href") ?? "", path)) ?? "";
  const listed = all(root, "itemref").map((reference) => ({
    path: pathOf(items.get(reference.getAttribute("idref"))),
    isLinear: reference.getAttribute("linear") !== "no",
  }));
  const spine = listed.filter(({ path }) => archive.has(path) && archive.text(path));
  refuseEncrypted(archive, listed);
  if (spine.length === 0 || spine.length < listed.length / 2) throw damaged();

  const [nav, ncx] = ["[properties~=nav]", "[media-type*=dtbncx]"].map((selector) =>
    pathOf([...items.values()].find((item) => item.matches(selector))),
  );
  /** EPUB 3's list, or else EPUB 2's. @param {string} type @param {string} name */
  const list = (type, name) => {
    const entries = navEntries(
      all(archive.parse(nav), "nav").find((one) => typesOf(one).includes(type)),
      nav,
    );
    return entries.length > 0 ? entries : ncxEntries(all(archive.parse(ncx), name)[0], ncx);
  };
  const pages = list("page-list", "pageList").flatMap(({ label, anchor }) =>
    label && anchor ? { label, anchor } : [],
  );
  const [title, language] = ["title", "language"].map((name) => oneLine(all(root, name)[0]?.textContent ?? ""));
  return {
    title,
    language,
    spine,
    contents: list("toc", "navMap"),
    pages: pages.length > 0 ? pages : spine.flatMap(({ path }) => pageBreaks(archive.text(path), path)),
  };
}

/** What an element is to the book, such as "footnote". @param {Element} element */
export function typesOf(element) {
  return (element.getAttribute("epub:type") ?? "").split(/\s+/);
}

/** The elements with a name, whatever their prefix, and whichever parser read them. @param {ParentNode} root @param {string} name */
function all(root, name) {
  const wanted = name.toLowerCase();
  return [...root.querySelectorAll("*")].filter(
    ({ localName }) => localName.split(":").at(-1)?.toLowerCase() === wanted,
  );
}

/** Encrypted fonts alone are common, and harmless. @param {Archive} archive @param {Package["spine"]} spine */
function refuseEncrypted(archive, spine) {
  const references = all(archive.parse("meta-inf/encryption.xml"), "CipherReference");
  const locked = new Set(references.map((reference) => resolve(reference.getAttribute("URI") ?? "", "")));
  if (spine.some(({ path }) => locked.has(path))) {
    throw new Problem("encrypted", "This EPUB is encrypted (DRM). Use a copy without copy protection.");
  }
}

/** @param {Element | undefined} parent @param {string} path @returns {Entry[]} */
function navEntries(parent, path) {
  return [...(parent?.querySelector("ol, ul")?.children ?? [])].map((item) => {
    const link = [...item.querySelectorAll("a[href]")].find((one) => one.closest("li") === item);
    return {
      label: oneLine((link ?? item.firstElementChild)?.textContent ?? ""),
      anchor: link ? resolve(link.getAttribute("href") ?? "", path) : null,
      children: navEntries(item, path),
    };
  });
}

/** @param {Element | undefined} parent @param {string} path @returns {Entry[]} */
function ncxEntries(parent, path) {
  const points = [...(parent?.children ?? [])].filter(({ localName }) => /navpoint|pagetarget/i.test(localName));
  return points.map((point) => ({
    label: oneLine(all(point, "text")[0]?.textContent ?? ""),
    anchor: resolve(all(point, "content")[0]?.getAttribute("src") ?? "", path),
    children: ncxEntries(point, path),
  }));
}

/** Finds a file's page-break marks without parsing it. @param {string} source @param {string} path */
function pageBreaks(source, path) {
  const marks = source.includes("pagebreak") ? source.matchAll(/<([^<>]*["' -]pagebreak[^<>]*)>([^<]*)/g) : [];
  return [...marks].flatMap(([, tag, text]) => {
    const id = /\sid=["']([^"']+)/.exec(tag)?.[1];
    const label = /\s(?:title|aria-label)=["']([^"']+)/.exec(tag)?.[1] ?? (tag.endsWith("/") ? "" : text);
    const last = /[\p{L}\p{N}]+(?=\P{L}*$)/u.exec(label.slice(0, 40))?.[0];
    return id && last ? { label: last, anchor: `${path}#${id}` } : [];
  });
}
