// The server's answers (docs/api.md), and the messages between the extension's parts.

import type { NotebookAnswers } from "./notebook.js";

export type Section = { heading?: string; level?: number; kind?: string; paragraphs: string[] };
export type Position = { section: number; paragraph: number; start: number };
export type PageStart = Position & { number: number; label?: string };
export type TextDocument = {
  title?: string;
  /** The title of the book that this is a chapter of. */
  book?: string;
  language?: string;
  sections: Section[];
  pages?: PageStart[];
  emphasis?: Emphasis[];
};
/** The server's reading of a file. A notice names the pages that it could not read. */
export type ReadText = { document: TextDocument; notices: Notice[] };
/** A file to show. `url` is empty unless it was fetched. It has `text` if the server has read it already. */
export type Opened = { file: File; url: string; text?: ReadText | null };
export type Emphasis = Span & { kind: "definition" | "bold" | "italic" | "link" | "formula" };
export type Span = Position & { end: number; page?: number };
export type ScoredSpan = Span & { score: number };
export type Notice = { code: string; message: string };
/** `sentence` explains the term best, and is null if none does. It is the `definition`, if there is one. */
type Explained = { key: string; other_keys: string[]; definition: Span | null; sentence: Span | null };
export type Term = Explained & {
  text: string;
  score: number;
  spans: ScoredSpan[];
  alias: string | null;
  alias_spans: ScoredSpan[];
};
/** An occurrence of a term that may be highlighted. */
export type Candidate = ScoredSpan & Explained & { text: string; term: string };
export type Phrase = { text: string; key: string; other_keys: string[]; spans: Span[] };
/** The key phrases and key sentences of a section, or of a part of one. */
export type Gist = { phrases: Phrase[]; sentence: Span | null; sentences: Span[] };
export type Part = Gist & { paragraph: number };
/** `kept` is the share of the page's words that a skim must keep to include the sentence. Key sentences have 0. */
export type SkimSentence = Span & { kept: number };
export type SectionSummary = Gist & { skim: SkimSentence[]; parts: Part[] };
export type BriefSentence = Span & { role: "problem" | "approach" | "result" | "point" };
export type Article = {
  title: string;
  summary: string;
  url: string;
  source: string;
  match: "exact" | "sense" | "head" | "close" | "search";
  fits: boolean;
  licence: string;
  licence_url: string;
};
export type DictionarySense = { word: string; part_of_speech: string; text: string; source: string; fits: boolean };
export type Passage = { title: string; url: string; text: string };
export type ServerStatus = {
  name: string;
  version: string;
  api: number;
  /** The command that runs this install. */
  command: string;
  /** The name of the wiki that a live lookup asks. */
  wiki: string;
  notices: Notice[];
  knowledge: { kind: "vectors" | "local"; name: string; articles: number };
  download: Progress | null;
  languages: LanguageStatus[];
  model?: ModelStatus;
};
export type ModelStatus = { installed: boolean; download_bytes: number; offline: boolean; download: Progress | null };
export type Progress = {
  state: "downloading" | "building" | "waiting" | "failed";
  done: number;
  total: number | null;
  unit: "bytes" | "articles";
  message: string;
};
export type LanguageStatus = {
  code: string;
  name: string;
  /** 0 if it has no index. */
  articles: number;
  download_bytes: number;
  wiki: string;
  download: Progress | null;
};
export type Answers = NotebookAnswers & {
  status: ServerStatus;
  launcher: object;
  terms: { terms: Term[]; highlights: Candidate[]; language: string; notices: Notice[] };
  sections: { sections: SectionSummary[]; brief?: BriefSentence[]; notices: Notice[] };
  lookup: { results: Article[]; dictionary: DictionarySense[]; correction: string | null; notices: Notice[] };
  uses: { key: string; other_keys: string[]; spans: Span[] };
  suggest: { suggestions: string[] };
  explain: { passages: Passage[] };
  ask: { answers: (ScoredSpan & { text: string })[]; found: boolean; language: string | null; notices: Notice[] };
  model: ModelStatus;
  "model/cancel": ModelStatus;
  read: TextDocument & { notices?: Notice[] };
  indexes: LanguageStatus;
  "indexes/cancel": LanguageStatus;
};
export type Route = keyof Answers;

export type Colour = "yellow" | "green" | "blue" | "pink";
/** When the live wiki is asked with no press of a button. */
export type AlwaysAsk = "never" | "when-missing" | "wikipedia" | "everywhere";
export type Settings = {
  port: number;
  wikipedia: boolean;
  sites: string[];
  colour: Colour;
  density: number;
  skim: number;
  alwaysAsk: AlwaysAsk;
  /** The one last picked in the popup. */
  language: string;
  /** Languages whose index is offered only in the options. */
  refusedIndexes: string[];
  /** The question model is then offered in one line. */
  refusedModel: boolean;
};
export type Keyed = { key: string; text: string; other_keys?: string[] };
export type KnownTerm = Keyed & { language: string };

/** What is known of a document so far. `terms` and entries of `sections` are null until they arrive. */
export type Snapshot = {
  document: TextDocument;
  language: string;
  terms: Term[] | null;
  sections: (SectionSummary | null)[];
  brief: BriefSentence[];
  /** The key terms' texts, best first, with the known ones. */
  topics: string[];
  /** The keys of the terms that are good enough for a study sheet. */
  worthStudying: string[];
  /** The keys of all the terms that the user knows in this language. */
  known: string[];
  wiki: Wiki | null;
  /** By the term's key. */
  choices: [string, Choice][];
};
/** `links` pairs the words of each link with the title of its article. The first pair for some words counts. */
export type Wiki = { isWikipedia: boolean; links: [string, string][] };

export type Quote = { text: string; defines: boolean };
/** How a document spells and explains a term. */
export type TermUsage = Keyed & { spellings: string[]; isTerm: boolean; quote: Quote | null; context: string };
export type Query = {
  term: string;
  language: string;
  context: string;
  subject?: string;
  terms?: string[];
  link?: string;
  exclude?: string;
};
/** A lookup request, with the page's own quote and any meaning already picked. */
export type Question = { quote: Quote | null; query: Query; choice: Choice; onWikipedia: boolean };
/** An article's summary or a dictionary's sense, with its credit. `url` and the licence may be empty. */
export type Explanation = {
  kind: "article" | "dictionary";
  title: string;
  text: string;
  url: string;
  source: string;
  licence: string;
  licenceUrl: string;
};
/** Meanings that are listed for the reader to pick from. There is at least one. Those past `inView` are folded. */
export type Offer = { name: string; heading: string; meanings: Explanation[]; inView: number };
/** What has been settled about a term on one page. */
export type Choice = {
  /** The meaning that the reader picked, or "none" after "Not this". */
  picked: Explanation | "none" | null;
  /** The article that fitted when the live wiki was asked. */
  live: Explanation | null;
  /** The reader said "Not this" of the page's own sentence. */
  refusesQuote: boolean;
};

/** All that the card or the sidebar needs to explain a term. `isAtQuote`: the user is looking at its quote. */
export type Subject = KnownTerm & Question & { spellings: string[]; reason: string; isAtQuote?: boolean };

/** A section, or the part of it that begins at a paragraph. */
export type Place = { section: number; paragraph: number };
/** Text that the user selected, and where, if it is in the page's main text. It may be a `highlight`'s term. */
export type Selected = { text: string; place: Span | null; highlight?: Explained & { score: number } };

/** A passage to go to, with its paragraph's text, by which it is found if it has moved. */
export type ChosenPassage = { span: Span; paragraph: string };
/** A page or a file, as the search box sees it. */
export type Askable = {
  /** For a book, every chapter. Null if there is no text. */
  wholeText(): Promise<TextDocument | null>;
  /** Goes to a passage and marks it, and says whether it could. Null takes the mark away. */
  showPassage(passage: ChosenPassage | null): Promise<boolean>;
};

/** What a page of the extension asks or offers when it has no text to show. */
export type Prompt = {
  heading: string;
  text: string;
  actions?: { label: string; run: () => unknown; isMain?: boolean }[];
  isBusy?: boolean;
};

/** As much of `runtime.Port` as is used between a page and those who watch it. */
export type Port = Viewer & { onMessage: { addListener(listener: (update: PageUpdate) => void): void } };
export type Viewer = {
  name: string;
  postMessage(update: PageUpdate): void;
  disconnect(): void;
  onDisconnect: { addListener(listener: () => void): void };
};

export type PageStatus = {
  skim: { on: boolean; amount: number; state: "reading" | "empty" | "ready" };
  highlighting: boolean;
  density: number;
  /** Null until the server has answered. */
  marks: number | null;
  /** Empty until then. */
  language: string;
  notices: Notice[];
};
export type PageUpdate =
  | { type: "status"; status: PageStatus }
  | { type: "snapshot"; snapshot: Snapshot | null; name: string }
  | { type: "selection"; selected: Selected }
  | { type: "position"; place: Place };
export type PageCommand =
  | { type: "highlight"; on: boolean }
  | { type: "toggle" }
  | { type: "skim"; on: boolean }
  | { type: "toggle-skim" }
  | { type: "skim-amount"; amount: number }
  | { type: "refresh" }
  | { type: "density"; density: number }
  | { type: "know"; term: KnownTerm; known: boolean }
  | { type: "choose"; key: string; choice: Partial<Choice> }
  | { type: "show-span"; span: Span }
  | { type: "show-section"; section: number; paragraph: number }
  | { type: "step"; by: 1 | -1 };
