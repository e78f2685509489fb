// The files inside an EPUB, unpacked one at a time, and the paths that lead from one to another.

import { Problem } from "../../shared/problem.js";
import { loadUnzip } from "../libraries.js";

/** The most that is unpacked as text, or for one chapter's pictures, fonts and sound. A small zip can hold gigabytes. */
const MAX_TEXT_BYTES = 40 * 2 ** 20;
export const MAX_MEDIA_BYTES = 400 * 2 ** 20;
const BASE = "epub://book/";

export function damaged() {
  return new Problem("damaged", "This EPUB is damaged or cut short. Download it again.");
}

/**
 * Resolves a reference against the path of the file that holds it. Paths are lower-cased, as books often mix cases.
 * @param {string} reference @param {string} holder
 * @returns {string | null} a path with any `#id`, or null if the reference leads out of the book
 */
export function resolve(reference, holder) {
  const url = URL.parse(reference.trim(), BASE + holder.split("/").map(encodeURIComponent).join("/"));
  if (!url?.href.startsWith(BASE)) return null;
  return decoded(url.pathname.slice(1)).toLowerCase() + decoded(url.hash);
}

/** @param {string} anchor a path with any `#id` */
export function splitAnchor(anchor) {
  const [path, ...id] = anchor.split("#");
  return { path, id: id.join("#") };
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export class Archive {
  /** @type {Map<string, number>} each file's size when unpacked */
  #sizes = new Map();
  /** @type {Map<string, string>} */
  #texts = new Map();
  #allowance = MAX_TEXT_BYTES;
  #unzip;

  /** @param {Blob} file */
  static async open(file) {
    const [{ unzipSync }, data] = await Promise.all([loadUnzip(), file.arrayBuffer()]);
    return new Archive((filter) => unzipSync(new Uint8Array(data), { filter }));
  }

  /** @param {(filter: import("fflate").UnzipFileFilter) => import("fflate").Unzipped} unzip */
  constructor(unzip) {
    this.#unzip = unzip;
    try {
      unzip(({ name, originalSize }) => !this.#sizes.set(name.toLowerCase(), originalSize));
    } catch {
      throw damaged();
    }
  }

  /** @param {string} path */
  has(path) {
    return this.#sizes.has(path);
  }

  /** @param {string} path */
  sizeOf(path) {
    return this.#sizes.get(path) ?? 0;
  }

  /** Returns no bytes for a file that is missing or corrupt, so that the rest of the book still opens. @param {string} path */
  bytes(path) {
    try {
      const [bytes] = Object.values(this.#unzip(({ name }) => name.toLowerCase() === path));
      return /** @type {Uint8Array<ArrayBuffer>} */ (bytes ?? new Uint8Array());
    } catch {
      return new Uint8Array();
    }
  }

  /** @param {string} path */
  text(path) {
    if (!this.#texts.has(path)) {
      this.#allowance -= this.sizeOf(path);
      if (this.#allowance < 0) throw new Problem("too-large", "Unpacked, this book’s text is over 40 MB.");
      this.#texts.set(path, decode(this.bytes(path)));
    }
    return this.#texts.get(path) ?? "";
  }

  /** Parses a file as XML or, if it is malformed, as HTML. Such a document loads and runs nothing. @param {string} path */
  parse(path) {
    const [parser, source] = [new DOMParser(), this.text(path).trimStart()];
    const xml = parser.parseFromString(source, "application/xhtml+xml");
    if (!xml.querySelector("parsererror") && xml.documentElement.namespaceURI) return xml;
    // HTML would take `<title/>` or `<a/>` as opening an element that never ends.
    return parser.parseFromString(source.replace(/<(?!br\b)([\w:-]+)(\s[^<>]*)?\/>/g, "<$1$2></$1>"), "text/html");
  }
}

/** Decodes by the byte-order mark, or else as UTF-8, or else by the declared encoding. @param {Uint8Array} bytes */
function decode(bytes) {
  if (bytes[0] + bytes[1] === 0xff + 0xfe)
    return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-16be").decode(bytes);
  const text = new TextDecoder().decode(bytes);
  const declared = text.includes("\ufffd") && /(?:encoding|charset)=["']?([\w-]+)/.exec(text.slice(0, 1000))?.[1];
  try {
    return declared ? new TextDecoder(declared).decode(bytes) : text;
  } catch {
    return text;
  }
}
