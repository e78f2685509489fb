"""Choose the words to leave out of a sentence: a marked phrase, a term, a date or a figure."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from skimlight import library
from skimlight.document import Document, Section
from skimlight.knowledge.base import KnowledgeBase
from skimlight.notebook.contents import KeptMark, KeptPage, paragraphs_in
from skimlight.notebook.sentences import LETTER, sentences_in, words_in

# With fewer words around it, a gap could be anything.
_LEAST_CLUE_WORDS = 5
# A longer mark is a passage to ask about, and no answer.
_LONGEST_ANSWER_WORDS = 6
_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_YEAR = r"(?:1\d|20)\d\d"
_ORDINAL = r"\d\d?(?:st|nd|rd|th)"
_NUMBER = r"\d+(?:[.,]\d{3})*(?:[.,]\d+)?"
_RANGE = rf"{_NUMBER}(?:(?:\s?[–-]\s?| to ){_NUMBER})?"
_DATE = (
    rf"(?:(?:\d\d?|{_ORDINAL}) )?{_MONTH}(?: \d\d?,)? {_YEAR}|{_RANGE} (?:BCE?|CE|AD)"
    rf"|{_ORDINAL}(?: (?:to|and) {_ORDINAL})?(?=[ -]centur)"
    rf"|{_YEAR}(?:s|[–-]\d\d(?:\d\d)?| (?:to|and|until) {_YEAR})?"
)
_FIGURE = (
    rf"{_RANGE}(?:\s?%| percent| per cent| [mb]illion| trillion|\s?°[CF]?)"
    rf"|(?=[\d.,]{{2}}){_RANGE}(?! {_MONTH})"
)
# A number that is joined to more, as in "IPv4", "3.1.2" or "COVID-19", is part of a name.
_DATE_OR_FIGURE = re.compile(
    rf"(?<!{LETTER})(?<![-–/:.,#=])(?:(?P<date>{_DATE})|{_FIGURE})(?!{LETTER}|[-–/:=]|[.,]\d)"
)
# The year of a study is no fact about its subject.
_OF_A_STUDY = re.compile(r"(?i)\b(?:stud(?:y|ies)|research(?:ers)?|survey|paper|report|as of)\b")
_CONVERSION = re.compile(r"\s?\S*(?: \S+)? \(\d")
# A learner cannot tell whether they had "about 80%", "by 1930" or "the 1930s" right.
_HEDGE = re.compile(
    r"(?i)\b(?:about|around|roughly|approximately|near(?:ly)?|almost|over|under|than|estimated|some|least"
    r"|up to|by|until|before|after)\s$"
)
_REST_OF_A_RANGE = re.compile(r" and \d")
_ERA = re.compile(rf"^{_ORDINAL}(?: \w+ {_ORDINAL})?$|0s$")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# "Figure 12" and "Apollo 11" are labels.
_LONGEST_LABEL = 30
_LABEL = re.compile(r"(?:\S [A-Z]\w*\.?|(?i:\b(?:fig\.|figure|table|section|chapter|page|version|step))) $")


@dataclass(frozen=True, slots=True)
class Blank:
    pieces: tuple[str, ...]
    """The text, cut so that every second piece is a gap."""

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple({gap.casefold(): gap for gap in self.pieces[1::2]}.values())


def blank_for_words(text: str, words: Iterable[str]) -> Blank | None:
    """Leave out every use of some words, since one that stayed would give the answer away."""
    choices = "|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True)))
    pattern = rf"(?<!{LETTER})(?<!\w[.])((?:{choices})(?:e?s)?)(?!{LETTER}|[.]\w)"
    pieces = re.split(pattern, text, flags=re.IGNORECASE) if choices else [text]
    has_clues = len(words_in(" ".join(pieces[::2]))) >= _LEAST_CLUE_WORDS
    return Blank(tuple(pieces)) if len(pieces) > 1 and has_clues else None


def blank_for_figure(text: str) -> Blank | None:
    """Leave out a text's first date, or else its first figure. Brackets hold only citations and asides."""
    plain = _ASIDE.sub(lambda aside: " " * len(aside[0]), text)
    found = [
        m
        for m in _DATE_OR_FIGURE.finditer(plain)
        if m["date"] or not _LABEL.search(plain, m.start() - _LONGEST_LABEL, m.start())
    ]
    # "50 m (160 ft)" would give its own answer.
    found = [
        m for m in found if not (_OF_A_STUDY.search(text) if m["date"] else _CONVERSION.match(text, m.end()))
    ]
    best = min(found, key=lambda match: not match["date"], default=None)
    return blank_for_words(text, [best[0]]) if best else None


def blank_for_fact(sentence: str) -> Blank | None:
    """Leave out a sentence's date or figure only if that is exact."""
    blank = blank_for_figure(sentence)
    if not blank:
        return None
    before, gap, after = blank.pieces[:3]
    return None if _HEDGE.search(before) or _ERA.search(gap) or _REST_OF_A_RANGE.match(after) else blank


def blank_for_mark(mark: KeptMark, page: KeptPage) -> Blank | None:
    """Ask for a short mark in its sentence. In a passage, ask for a term, or else for a date or figure."""
    text = " ".join(mark.exact.split())
    if len(words_in(text)) <= _LONGEST_ANSWER_WORDS:
        sentence = _sentence_around(mark, page)
        if blank := blank_for_words(sentence, [text.strip(" .,;:")]):
            return blank
    # A gap for the page's own subject is answered by the title on the card.
    terms = [t for t in page.terms if t.ticked and t.text.casefold() not in page.title.casefold()]
    blanks = (blank_for_words(text, [term.text, term.alias or ""]) for term in terms)
    return blank_for_figure(text) or next(filter(None, blanks), None) or _blank_for_key_phrase(text, page)


def _blank_for_key_phrase(text: str, page: KeptPage) -> Blank | None:
    document = Document((Section((text,)),), language=page.language)
    terms = library.find_terms(document, top=5, knowledge=KnowledgeBase()).terms
    phrases = (term.text for term in terms if term.text.casefold() not in page.title.casefold())
    return next(filter(None, (blank_for_words(text, [phrase]) for phrase in phrases)), None)


def _sentence_around(mark: KeptMark, page: KeptPage) -> str:
    """Find the kept sentence that has a mark's words, and the most of the words around them."""
    exact = " ".join(mark.exact.split())
    around = set(words_in(f"{mark.prefix} {mark.suffix}"))

    def nearest(texts: Iterable[str]) -> str:
        having = (text for text in (" ".join(text.split()) for text in texts) if exact in text)
        return max(having, key=lambda text: len(around.intersection(words_in(text))), default="")

    paragraph = nearest(text for *_, text in paragraphs_in(page.document or {}))
    return paragraph and nearest(sentences_in(paragraph, page.language))
