// Tells a term from a question in the search box. Only a term may be sent to Wikipedia, so doubt is kept apart.

import { countWords } from "./text.js";

/** The server's limit, in characters. */
export const LONGEST_QUESTION = 500;
/** Anything longer is taken for a question. */
export const LONGEST_TERM = 200;
const MOST_WORDS_OF_A_TERM = 4;
/** Chinese and Japanese have no spaces, but this many words' worth of characters is seldom more than one word. */
const MOST_WORDS_OF_A_COMPOUND = 2;

/** Words that open a question, by language. Those that are often terms, such as "can" and "will", are left out. */
const OPENERS = {
  en: "what why how who whom whose when where which is are was were does do did should could would",
  de: "was warum wieso weshalb wie wer wann wo woher welche welcher welches ist sind gibt",
  fr: "que qu quoi quel quelle quels quelles qui quand où pourquoi comment combien est-ce",
  es: "qué quién cuál cuáles cuándo cuánto cuántos dónde cómo",
  pt: "quem qual quais quando quanto quantos onde como",
  it: "che chi cosa quale quali quanti dove perché come",
  nl: "wat waarom wie wanneer waar welke hoe hoeveel",
  pl: "co czy kto kiedy gdzie dlaczego jak jaki jaka jakie ile",
  ru: "что кто когда где почему зачем как какой какая какие сколько",
};
const OPENING = new RegExp(`^(?:${Object.values(OPENERS).join(" ").replaceAll(" ", "|")})[ '’]`, "iu");
const ASKS_IN_CHINESE_OR_JAPANESE =
  /什[么麼]|怎[么麼样樣]|[为為如]何|多少|[谁誰哪]|[吗嗎呢か]$|とは|なぜ|何[がをでの]/u;

/** @param {string} text */
export function hasQuestionMark(text) {
  return /[?？¿]/.test(text);
}

/** Whether the words themselves ask something, however few they are. @param {string} text */
export function isWordedAsQuestion(text) {
  return hasQuestionMark(text) || OPENING.test(text) || ASKS_IN_CHINESE_OR_JAPANESE.test(text);
}

/**
 * Guesses what was typed. A "phrase" may be either: compare "spring tide" with "recommended timeout".
 * @param {string} text on one line @returns {"term" | "phrase" | "question"}
 */
export function kindOf(text) {
  const words = countWords([text]);
  if (isWordedAsQuestion(text) || words > MOST_WORDS_OF_A_TERM || text.length > LONGEST_TERM) return "question";
  return text.includes(" ") || words > MOST_WORDS_OF_A_COMPOUND ? "phrase" : "term";
}
