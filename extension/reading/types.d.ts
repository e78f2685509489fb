// The interfaces between the reading view's parts.

import type { Anchored } from "../content/anchoring.js";
import type { Searchable } from "../content/passages.js";
import type { Position, TextDocument } from "../shared/types.js";

/** A place in a file, as the history remembers it. With only a `chapter`, it is that chapter's start. */
export type Spot = {
  /** From 0, or `WHOLE`. */
  chapter: number;
  /** In a book: something that `SetChapter.find` knows, or else how far down the chapter, from 0 to 1. */
  anchor?: string;
  depth?: number;
  /** In a PDF: a page from 1, the point of it in the view's corner, and pdf.js's name for the zoom. */
  page?: number;
  left?: number;
  top?: number;
  zoom?: string;
};

/** A file on show. */
export interface View extends Searchable {
  readonly spot: Spot;
  go(spot: Spot): Promise<void>;
}

/** What a view may ask of the page around it. */
export type Stage = {
  /** Hands over the text to highlight, or null while there is none. */
  show(text: Anchored | null): void;
  /** Says that the same text has new DOM nodes. */
  repaint(): void;
  /** Goes somewhere so that Back returns. */
  jump(spot: Spot): void;
  /** The same for a view that is about to move itself. */
  leave(): void;
};

/** A file that is shown a chapter at a time: an EPUB, or a text that the server has read. */
export interface Book {
  readonly language: string;
  /** Their names. A short text has none. */
  readonly chapters: string[];
  readonly pages: { label: string; anchor: string }[];
  chapterOf(anchor: string): number;
  /** Adds a chapter, or the `WHOLE` text, to `root`. */
  set(root: HTMLElement, chapter: number, follow: (anchor: string) => void, signal: AbortSignal): Promise<SetChapter>;
  readWhole(signal: AbortSignal): Promise<WholeText>;
}

/** All of a book's text, and the chapter that holds each place in it. */
export type WholeText = { document: TextDocument; chapterOf(position: Position): number };

export type SetChapter = { text: Anchored; find(anchor: string): Element | null };
