// Serves a chapter's pictures, fonts and style sheets out of the archive. What is not in the archive is not loaded.

/** @import { Archive } from "./archive.js" */
import { resolve, splitAnchor } from "./archive.js";

const COMMENT = /\/\*.*?(?:\*\/|$)/gs;
const IMPORT = /@import\s+(?:url\(\s*)?["']?([^"')\s;]+)[^;]*;/gi;
const ADDRESS = /@namespace[^;]*;|url\(\s*(?:"([^"]*)"|'([^']*)'|([^)"']*))\s*\)/gi;

export class Resources {
  /** @type {Map<string, string>} */
  #addresses = new Map();
  /** @type {Map<string, CSSStyleSheet[]>} */
  #sheets = new Map();
  /** A font that is declared inside a shadow root is ignored, so these rules go to the document. */
  #fonts = new CSSStyleSheet();
  #allowance;
  #archive;

  /** @param {Archive} archive @param {number} allowance how many bytes of pictures, fonts and sound may be unpacked */
  constructor(archive, allowance) {
    this.#archive = archive;
    this.#allowance = allowance;
  }

  /** Gives the document the book's fonts. @param {AbortSignal} signal frees them, and the pictures */
  showUntil(signal) {
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.#fonts];
    signal.addEventListener("abort", () => {
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.#fonts);
      for (const address of this.#addresses.values()) URL.revokeObjectURL(address);
    });
  }

  /** Returns an address that the page may load, or "". @param {string} reference @param {string} holder */
  addressOf(reference, holder) {
    if (/^\s*(?:#|data:)/i.test(reference)) return reference;
    const { path } = splitAnchor(resolve(reference, holder) ?? "");
    if (!this.#addresses.has(path)) {
      this.#allowance -= this.#archive.sizeOf(path);
      const isAtHand = this.#archive.has(path) && this.#allowance >= 0;
      this.#addresses.set(path, isAtHand ? addressFor(path, this.#archive.bytes(path)) : "");
    }
    return this.#addresses.get(path) ?? "";
  }

  /** Points the addresses in some CSS at the archive. @param {string} css @param {string} holder */
  withOwnAddresses(css, holder) {
    return css.replace(ADDRESS, (whole, double, single, bare) =>
      whole.startsWith("@") ? whole : `url(${JSON.stringify(this.addressOf(double ?? single ?? bare, holder))})`,
    );
  }

  /** Returns a linked style sheet, after those that it imports. @param {string} reference @param {string} holder */
  linkedSheets(reference, holder) {
    const path = resolve(reference, holder) ?? "";
    if (!this.#sheets.has(path)) {
      // Set first, so that a sheet which imports itself comes to an end.
      this.#sheets.set(path, []);
      this.#sheets.set(path, [...new Set(this.sheetsOf(this.#archive.text(path), path))]);
    }
    return this.#sheets.get(path) ?? [];
  }

  /** @param {string} source @param {string} holder @returns {CSSStyleSheet[]} */
  sheetsOf(source, holder) {
    const css = source.replace(COMMENT, "");
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(this.withOwnAddresses(css.replace(IMPORT, "").replaceAll(":root", "html"), holder));
    for (const rule of sheet.cssRules) if (rule instanceof CSSFontFaceRule) this.#fonts.insertRule(rule.cssText);
    return [...[...css.matchAll(IMPORT)].flatMap(([, reference]) => this.linkedSheets(reference, holder)), sheet];
  }
}

/**
 * A blob has the extension's origin, so none gets a type that a browser would open as a page. Pictures and fonts are
 * known by their content. SVG needs its type, and so goes in a `data:` address, which has no origin.
 * @param {string} path @param {Uint8Array<ArrayBuffer>} bytes
 */
function addressFor(path, bytes) {
  if (path.endsWith(".svg")) return `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(bytes))}`;
  return URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
}
