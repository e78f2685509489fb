// The server's answers (docs/api.md), and the messages between the extension's parts.

export type Section = { heading?: string; level?: number; paragraphs: string[] };
export type Position = { section: number; paragraph: number; start: number };
export type TextDocument = {
  title?: string;
  language?: string;
  sections: Section[];
  pages?: (Position & { number: number })[];
};
export type Span = Position & { end: number; page?: number };
export type ScoredSpan = Span & { score: number };
export type Notice = { code: string; message: string };
export type Term = {
  text: string;
  key: string;
  score: number;
  spans: ScoredSpan[];
  alias: string | null;
  alias_spans: ScoredSpan[];
  definition: Span | null;
};
export type Candidate = ScoredSpan & { text: string; term: string; key: string; definition: Span | null };
export type Phrase = { text: string; spans: Span[] };
export type SectionSummary = { phrases: Phrase[]; sentence: Span | null };
export type Article = {
  title: string;
  summary: string;
  url: string;
  source: string;
  match: "exact" | "sense" | "close" | "search";
};
export type Passage = { title: string; url: string; text: string };
export type ServerStatus = {
  name: string;
  version: string;
  api: number;
  /** Missing from release 0.1.0. */
  command?: string;
  notices: Notice[];
  knowledge: { kind: "vectors" | "local"; name: string; articles: number };
  download: null | {
    state: "downloading" | "building" | "waiting" | "failed";
    done: number;
    total: number | null;
    unit: "bytes" | "articles";
    message: string;
  };
};
export type Answers = {
  status: ServerStatus;
  terms: { terms: Term[]; highlights: Candidate[]; notices: Notice[] };
  sections: { sections: SectionSummary[]; notices: Notice[] };
  lookup: { results: Article[]; notices: Notice[] };
  suggest: { suggestions: string[] };
  explain: { passages: Passage[] };
  read: TextDocument;
};
export type Route = keyof Answers;

export type Colour = "yellow" | "green" | "blue" | "pink";
export type Settings = { port: number; wikipedia: boolean; sites: string[]; colour: Colour; density: number };
export type KnownTerm = { key: string; text: string };

/** What is known of a document so far. `terms` and entries of `sections` are null until they arrive. */
export type Snapshot = { document: TextDocument; terms: Term[] | null; sections: (SectionSummary | null)[] };

/** A term in one paragraph: all that the card or the sidebar needs to explain it. */
export type Subject = KnownTerm & { context: string; definition: string | null; pageTitle: string; reason: string };

export type PageStatus = {
  highlighting: boolean;
  density: number;
  /** Null until the server has answered. */
  marks: number | null;
  notices: Notice[];
};
export type PageUpdate =
  | { type: "status"; status: PageStatus }
  | { type: "snapshot"; snapshot: Snapshot | null }
  | { type: "position"; section: number };
export type PageCommand =
  | { type: "highlight"; on: boolean }
  | { type: "toggle" }
  | { type: "refresh" }
  | { type: "density"; density: number }
  | { type: "know"; term: KnownTerm; known: boolean }
  | { type: "show-span"; span: Span }
  | { type: "show-section"; section: number }
  | { type: "step"; by: 1 | -1 };
