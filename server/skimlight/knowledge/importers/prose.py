"""From a page's headings and lines to an article's sections: the same rules for every format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from skimlight.document import Section
from skimlight.knowledge.base import Article

FORMULA = " … "

_APPENDIX = re.compile(
    r"see also|related pages|(?:notes|references|footnotes|citations|sources)(?: and (?:notes|references))?"
    r"|external links?|other websites|(?:further|more) reading|bibliography|works cited|gallery",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)\]]*$")
# What is left of a bracket once its pronunciation or dates have gone with their templates.
_EMPTY_BRACKET = re.compile(r" ?\((?:[ ,;:]|or\b)*\)(?!\w)|(?<=\()[ ,;:]+|(?<![ ,;])[ ,;]+(?=\))")
_SPACE_BEFORE_STOP = re.compile(r"(?<!…) (?=[,.;](?: |$))|,(?= ?;)")
_LISTS_MEANINGS = re.compile(
    r"\b(?:(?:may|can|could|might)(?: also)? (?:refer to|mean|stand for)"
    r"|(?:commonly|often|usually) refers to)"
    r"(?: (?:any|one|several|many|either|the following|different|two)\b[^.:]{0,40}:| ?:|$)"
)
_FEWEST_WORDS = 8


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int = 2


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def sections_from(blocks: Iterable[Heading | str]) -> tuple[Section, ...]:
    """Appendices, short list items and sections left empty are dropped."""
    outline: list[tuple[Heading, list[str]]] = [(Heading("", 1), [])]
    appendix_level = 0
    for block in blocks:
        if isinstance(block, Heading):
            heading = Heading(_tidy(block.text), max(block.level, 2))
            if not appendix_level or heading.level <= appendix_level:
                appendix_level = heading.level if _APPENDIX.fullmatch(heading.text) else 0
            if not appendix_level:
                outline.append((heading, []))
        elif not appendix_level and _is_prose(text := _tidy(block)):
            outline[-1][1].append(text)
    kept: list[Section] = []
    for heading, paragraphs in reversed(outline):
        if paragraphs or (kept and kept[-1].level > heading.level):
            kept.append(Section(tuple(paragraphs), heading.text, heading.level))
    return tuple(reversed(kept))


def _tidy(text: str) -> str:
    return _SPACE_BEFORE_STOP.sub("", _EMPTY_BRACKET.sub("", " ".join(text.split()))).strip()


def _is_prose(text: str) -> bool:
    words = text.count(" ") + 1
    return (
        words >= _FEWEST_WORDS or (words >= 3 and ends_sentence(text)) or bool(_LISTS_MEANINGS.search(text))
    )


def is_disambiguation(article: Article) -> bool:
    """Plain text has lost the template that marks such a page, so its opening has to tell."""
    opening = next(iter(article.paragraphs), "")
    first_sentence = opening.partition(". ")[0]
    return article.title.endswith("(disambiguation)") or (
        len(first_sentence) < 200 and bool(_LISTS_MEANINGS.search(first_sentence))
    )
