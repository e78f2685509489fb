import type { Choice, KnownTerm, Notice, Snapshot, Span } from "../shared/types.js";

/** What the sidebar asks or offers when it has nothing to outline. */
export type Prompt = { heading: string; text: string; action?: { label: string; run: () => unknown } };

/** Something that the sidebar can show: the page in a tab, or a file. */
export interface Source {
  readonly snapshot: Snapshot | null;
  readonly notices: Notice[];
  readonly prompt: Prompt | null;
  /** The section being read. */
  readonly position: number | null;
  readonly url: string;
  /** Asks again, now that the index is ready. */
  refresh(): void;
  showSpan(span: Span): void;
  showSection(section: number): void;
  setKnown(term: KnownTerm, known: boolean): void;
  /** Settles what a term means in this text. */
  choose(key: string, choice: Choice | null): void;
}
