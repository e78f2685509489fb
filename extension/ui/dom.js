// Builds and updates DOM elements. Nothing is parsed from markup, so untrusted text always stays text.

/** @typedef {Node | string | null | undefined | false} Child */

const ICONS = {
  previous: "M4 10l4-4 4 4",
  next: "M4 6l4 4 4-4",
  close: "M4 4l8 8M12 4l-8 8",
};

/** @type {WeakMap<Element, string>} */
const signatures = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} [attributes] @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {Child} label @param {string} className @param {() => unknown} onClick */
export function button(label, className, onClick) {
  const element = el("button", { type: "button", class: className }, label);
  element.addEventListener("click", () => void onClick());
  return element;
}

/** @param {keyof typeof ICONS} icon @param {string} label @param {() => unknown} onClick */
export function iconButton(icon, label, onClick) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", ICONS[icon]);
  const element = button(svg, `icon ${icon}`, onClick);
  element.title = label;
  element.setAttribute("aria-label", label);
  return element;
}

/** @param {string} url @returns {string | null} the address in its normal form, if it is http or https */
export function webAddress(url) {
  const parsed = URL.parse(url);
  return parsed && /^https?:$/.test(parsed.protocol) ? parsed.href : null;
}

/** A link, or plain text if the address is not a web address. @param {string} text @param {string} url */
export function link(text, url) {
  const href = webAddress(url);
  return href ? el("a", { href, target: "_blank", rel: "noreferrer" }, text) : el("span", {}, text);
}

/** An element of one of the extension's own pages. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`No element #${id}`);
  return element;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Makes a list show `items`, keeping the element of each item that has not changed, and with it focus and scroll.
 * @template T
 * @param {HTMLElement} list @param {T[]} items @param {(item: T) => HTMLElement} build
 * @param {(item: T) => string} [signatureOf]
 */
export function updateRows(list, items, build, signatureOf = JSON.stringify) {
  const existing = new Map([...list.children].map((row) => [signatures.get(row), row]));
  const rows = items.map((item) => {
    const signature = signatureOf(item);
    const row = existing.get(signature) ?? build(item);
    existing.delete(signature);
    signatures.set(row, signature);
    return row;
  });
  const kept = new Set(rows);
  for (const row of [...list.children]) if (!kept.has(row)) row.remove();
  rows.forEach((row, index) => {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}
