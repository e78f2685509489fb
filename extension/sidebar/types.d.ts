// The interface that PageSource and FileSource share.

import type { Askable, Choice, KnownTerm, Notice, Place, Prompt, Snapshot, Span } from "../shared/types.js";

/** Something that the sidebar can show: the page in a tab, or a file. */
export interface Source extends Askable {
  readonly snapshot: Snapshot | null;
  readonly notices: Notice[];
  readonly prompt: Prompt | null;
  /** What is being read. */
  readonly position: Place | null;
  /** How much a skim keeps. */
  readonly skimAmount: number;
  readonly url: string;
  /** The notebook's name for the text, or "" if it cannot be kept. */
  readonly name: string;
  /** Asks again, now that the index is ready. */
  refresh(): void;
  showSpan(span: Span): void;
  showSection(section: number, paragraph: number): void;
  setSkimAmount(amount: number): void;
  setKnown(term: KnownTerm, known: boolean): void;
  /** Settles what a term means in this text. */
  choose(key: string, choice: Partial<Choice>): void;
}
