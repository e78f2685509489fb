// The notebook's records and changes (docs/notebook.md), as the background script passes them on.

import type { Choice, Explanation, KnownTerm, Notice, Span } from "./types.js";

export type Quotation = { exact: string; prefix: string; suffix: string };
/** A passage that the reader marked. It is `lost` if its page no longer has it. */
export type OwnMark = Quotation & { mark: string; page: string; note: string; lost: boolean };
export type KeptTerm = {
  key: string;
  text: string;
  other_keys: string[];
  alias: string | null;
  quote: string | null;
  defines: boolean;
  explanation: Explanation | null;
  ticked: boolean;
};
/** What the reader settled about a term on a page. */
export type Pick = Partial<KeptTerm> & { added?: object | null; choice?: Choice };
export type KeptPage = { topic: string; picks: Record<string, Pick>; marks: OwnMark[] };
export type PageLink = { page: string; url: string; title: string };
export type GlossaryEntry = {
  key: string;
  text: string;
  alias: string | null;
  language: string;
  explanation: string;
  origin: "reader" | "page" | "reference" | "none";
  credit: string;
  credit_url: string;
  hidden: boolean;
  known: boolean;
  sources: PageLink[];
};
export type Topic = { name: string; pages: PageLink[]; marks: OwnMark[]; glossary: GlossaryEntry[] };
export type TopicAnswer = PageLink & { heading: string; text: string; span: Span };

/** An edit, whose other fields depend on `op`. */
// biome-ignore lint/suspicious/noExplicitAny: the server checks each op's fields
export type Edit = { op: string; page?: string; [field: string]: any };
export type Change = Edit & { id: string; at: number };
/** `waiting` counts the changes that the server has yet to save, and `problem` says why it cannot be reached. */
export type Standing = { waiting: number; problem: Notice | null; refusals: string[] };
export type NotebookState = {
  notebook: string;
  topics: { name: string; pages: number }[];
  known: KnownTerm[];
  options: Record<string, unknown>;
  notices?: Notice[];
};
export type Download = { name: string; type: string; data: string; summary: string };

export type NotebookAnswers = {
  "notebook/change": Standing;
  "notebook/overview": Standing & { topics: NotebookState["topics"]; notices: Notice[] };
  "notebook/page": { page: KeptPage | null; hasOthers: boolean };
  "notebook/topic": Topic;
  "notebook/ask": { answers: TopicAnswer[]; found: boolean; reranked: boolean; notices: Notice[] };
  "notebook/explained": { places: (PageLink & { topic: string; quote: string })[] };
  "notebook/sheet": Download;
  markdown: Download;
  "notebook/blanks": { blanks: { pieces: string[] }[] };
  "notebook/export": Download;
  "notebook/restore": { summary: string };
  "notebook/secret": object;
  "notebook/dismiss": object;
};
