"""Judge whether a page's sentences can stand on a card, and find those that open a term's own section."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

import msgspec
import numpy as np

from skimlight.arrays import Ints
from skimlight.document import Document, Section
from skimlight.languages.registry import NAMES, language_of
from skimlight.notebook.changes import KeptTerm
from skimlight.text.analysis import Analysis, analyse
from skimlight.text.language import Language
from skimlight.text.words import WORD

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
LETTER = rf"[^\W{_UNSPACED}]"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|{LETTER}+")
# In words.
_SHORTEST_DEFINITION, _LONGEST_SENTENCE, _LONGEST_OPENING = 5, 40, 65
# The cues of a sentence that needs its page: it leans on the one before, or is only an example or a report.
_NEEDS_ITS_PAGE = (
    "dangles",
    "lone_pronoun",
    "points_back",
    "points_out",
    "is_example",
    "reports",
    "addresses",
)
# What a citation leaves when it is cut out badly, as in "threads.:27".
_DEBRIS = re.compile(r"\.:\s?\d|,\.")
# What may come before the subject of a definition: a field, as in "In biology,", and an article.
_LEAD_IN = re.compile(r"(?:(?:\w+ ){0,2}\w+, )?(?:\w{1,4} )?")
_FULL_STOP = re.compile(r"[.!。！]\W?$")


def words_in(text: str) -> list[str]:
    return _WORD.findall(text)


def sentences_in(paragraph: str, language: str) -> list[str]:
    analysis = _analysed(paragraph, language)
    return list(map(analysis.document.text_at, analysis.sentence_spans(_rows(analysis))))


def is_brief(sentence: str) -> bool:
    return len(words_in(sentence)) <= _LONGEST_SENTENCE


def is_about(term: KeptTerm) -> bool:
    """Whether a term's sentence opens with it. An entry in a list of definitions need not name it at all."""
    before, _, after = (term.quote or "").casefold().partition(term.text.casefold().removesuffix("s"))
    return not after or bool(_LEAD_IN.fullmatch(before))


def is_named(term: KeptTerm, language: str) -> bool:
    """Whether a term's sentence gives it as the name of something, as in "is called the crust"."""
    cues = "|".join(map(re.escape, _language(language).cues.before["after_naming"]))
    name = re.escape(term.text.removesuffix("s"))
    return bool(re.search(rf"(?i)(?<!\w)(?:{cues}) ?(?:\w{{1,3}} )?{name}", term.quote or ""))


def is_narration(sentence: str, language: str) -> bool:
    """Whether the authors speak of themselves, as a tutorial's do while they work through an example."""
    return not set(words_in(sentence)).isdisjoint(_language(language).cues.authors)


def describes_a_place(summary: str, language: str) -> bool:
    """Whether an article opens by saying that its subject is a place. A former state does not count."""
    naming = _language(language).wiki.naming
    copula = naming.copula.search(summary)
    return bool(copula and copula[0] in (" is ", " are ") and naming.place.match(summary, copula.end()))


def stands_alone(sentence: str, language: str) -> bool:
    """Whether a sentence is short enough for a card, and can be understood without its page."""
    if not words_in(sentence) or not is_brief(sentence) or not _FULL_STOP.search(sentence):
        return False
    return not _DEBRIS.search(sentence) and not _has_cue(sentence, language, _NEEDS_ITS_PAGE)


def reads_whole(definition: str, language: str) -> bool:
    """Whether a definition can be all of a card's back: it is no fragment, and needs no other sentence."""
    is_fragment = len(words_in(definition)) < _SHORTEST_DEFINITION or bool(_DEBRIS.search(definition))
    return not is_fragment and not _has_cue(definition, language, ("dangles", "points_out"))


def with_openings(terms: Sequence[KeptTerm], document: Document, language: str) -> tuple[KeptTerm, ...]:
    """Give terms the openings of the sections that they head, if two or more such sections come in a row.

    Such a run lists a subject's stages or kinds, which a page often describes and never defines.
    """
    names = {term.text.casefold() for term in terms if term.text}
    firsts: dict[str, str] = {}
    for is_named, run in groupby(document.sections, lambda section: section.heading.casefold() in names):
        if is_named and len(sections := list(run)) > 1:
            firsts |= {s.heading.casefold(): s.paragraphs[0] for s in sections if s.paragraphs}
    return tuple(
        msgspec.structs.replace(term, opening=_opening(first, term.text, language))
        if (first := firsts.get(term.text.casefold()))
        else term
        for term in terms
    )


def _opening(paragraph: str, term: str, language: str) -> str | None:
    """Quote a paragraph up to the first sentence that names the term, if that is brief and stands alone."""
    sentences = sentences_in(paragraph, language)
    last = next(filter(re.compile(rf"(?i)(?<!{LETTER}){re.escape(term)}").search, sentences), "")
    if not last or not stands_alone(sentences[0], language) or not _FULL_STOP.search(last):
        return None
    opening = paragraph[: paragraph.index(last) + len(last)].strip()
    return opening if len(words_in(opening)) <= _LONGEST_OPENING else None


def _has_cue(text: str, language: str, names: Iterable[str]) -> bool:
    """Whether a text's first sentence has any of some cues."""
    analysis = _analysed(text, language)
    cues = analysis.language.sentence_cues(analysis, analysis.sentence_offsets)
    return any(cues[name][_rows(analysis)[:1]].any() for name in names if name in cues)


def _analysed(text: str, code: str) -> Analysis:
    return analyse(Document((Section((text,)),)), _language(code))


def _language(code: str) -> Language:
    return language_of(code if code in NAMES else "en")


def _rows(analysis: Analysis) -> Ints:
    """Number a paragraph's sentences, without the empty ones at the breaks of blocks."""
    return np.flatnonzero(np.logical_or.reduceat(analysis.tokens.has(WORD), analysis.sentence_offsets[:-1]))
