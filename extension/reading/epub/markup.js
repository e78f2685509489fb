// Turns one of a book's files into DOM that is safe to show, with its own styles, in a shadow root.
// reading.html's security policy is what forbids scripts and the network. This removes what a policy does not govern.

/** @import { Archive } from "./archive.js" */
/** @import { Resources } from "./resources.js" */
import { el } from "../../ui/dom.js";
import { resolve } from "./archive.js";

const REMOVED = "script, noscript, iframe, frame, frameset, link, meta, base, style, title:not(svg title), template";
const SOURCES = new Set(["src", "poster", "href"]);
const DROPPED = /^(?:on.*|srcset|ping|action|formaction|background|autoplay|autofocus|target|download)$/i;
const MATHML = "http://www.w3.org/1998/Math/MathML";

/**
 * @param {Archive} archive @param {Resources} resources
 * @param {{path: string, from: string, to: string}} file with the ids at which the chapter begins and ends, if any
 * @param {CSSStyleSheet[]} ownSheets the reading view's, which come before the book's
 */
export function renderFile(archive, resources, { path, from, to }, ownSheets) {
  const page = archive.parse(path);
  const sheets = [...page.querySelectorAll("style, link[rel~=stylesheet i]:not([rel~=alternate i])")].flatMap((one) =>
    one.localName === "style"
      ? resources.sheetsOf(one.textContent, path)
      : resources.linkedSheets(one.getAttribute("href") ?? "", path),
  );
  cut(page, from, to);
  for (const element of page.querySelectorAll(REMOVED)) element.remove();
  for (const object of page.querySelectorAll("object, embed")) object.replaceWith(...standIn(object));
  for (const fenced of page.querySelectorAll("mfenced")) fenced.replaceWith(unfenced(fenced));
  for (const element of page.querySelectorAll("*")) rewriteAttributes(element, path, resources);

  const root = el("div").attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [...ownSheets, ...sheets];
  root.append(page.documentElement);
  return root;
}

/** @param {ParentNode} root @param {string} id */
export function elementNamed(root, id) {
  return root.querySelector(`#${CSS.escape(id)}, a[name="${CSS.escape(id)}"]`);
}

/** Deletes what belongs to the chapters before and after. @param {Document} page @param {string} from @param {string} to */
function cut(page, from, to) {
  const { body } = page;
  const [first, next] = [from, to].map((id) => {
    let element = id && body ? elementNamed(body, id) : null;
    // An id is often on an empty anchor that opens the heading.
    while (element?.parentElement && element.parentElement !== body && opensParent(element))
      element = element.parentElement;
    return element;
  });
  const range = page.createRange();
  if (next) {
    range.selectNodeContents(body);
    range.setStartBefore(next);
    range.deleteContents();
  }
  if (first?.isConnected) {
    range.selectNodeContents(body);
    range.setEndBefore(first);
    range.deleteContents();
  }
}

/** @param {Element} element */
function opensParent({ previousElementSibling, previousSibling }) {
  return !previousElementSibling && !previousSibling?.textContent?.trim();
}

/** An embedded picture becomes an `img`, and anything else its fallback content. @param {Element} object */
function standIn(object) {
  const source = object.getAttribute("data") ?? object.getAttribute("src") ?? "";
  if (!/\.(?:svg|png|jpe?g|gif|webp)$/i.test(source)) return [...object.childNodes];
  const picture = object.ownerDocument.createElementNS(object.namespaceURI, "img");
  picture.setAttribute("src", source);
  return [picture];
}

/** Spells out MathML's `mfenced`, which browsers have dropped, so that its brackets show. @param {Element} fenced */
function unfenced(fenced) {
  /** @param {string} name @param {(Node | string)[]} children */
  const make = (name, ...children) => {
    const element = fenced.ownerDocument.createElementNS(MATHML, name);
    element.append(...children);
    return element;
  };
  const separators = [...(fenced.getAttribute("separators") ?? ",").replace(/\s/g, "")];
  const items = [...fenced.children].flatMap((child, index) =>
    index > 0 && separators.length > 0
      ? [make("mo", separators[Math.min(index, separators.length) - 1]), child]
      : [child],
  );
  return make(
    "mrow",
    make("mo", fenced.getAttribute("open") ?? "("),
    ...items,
    make("mo", fenced.getAttribute("close") ?? ")"),
  );
}

/** @param {Element} element @param {string} path @param {Resources} resources */
function rewriteAttributes(element, path, resources) {
  if (!element.hasAttributes()) return;
  for (const attribute of [...element.attributes]) {
    const name = attribute.localName.replace("xlink:", "");
    if (DROPPED.test(name)) element.removeAttributeNode(attribute);
    else if (name === "style") attribute.value = resources.withOwnAddresses(attribute.value, path);
    else if (SOURCES.has(name) && !/^a(?:rea)?$/.test(element.localName)) {
      attribute.value = resources.addressOf(attribute.value, path);
    }
  }
  const link =
    /^a(?:rea)?$/.test(element.localName) && [...element.attributes].find(({ name }) => /^(?:\w+:)?href$/.test(name));
  if (link) rewriteLink(element, link, path);
}

/** A link into the book gets a `data-anchor` for the view to follow. One to the web opens a new tab. @param {Element} element @param {Attr} href @param {string} path */
function rewriteLink(element, href, path) {
  const anchor = resolve(href.value, path);
  if (anchor) {
    element.setAttribute("data-anchor", anchor);
    href.value = "#";
  } else if (/^(?:https?|mailto):$/.test(URL.parse(href.value)?.protocol ?? "")) {
    element.setAttribute("target", "_blank");
    element.setAttribute("rel", "noreferrer");
  } else element.removeAttributeNode(href);
}
