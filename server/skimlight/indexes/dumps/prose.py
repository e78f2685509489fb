"""Group a page's headings and paragraphs into sections, by the same rules for every format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from skimlight.document import Section
from skimlight.document.article import Article
from skimlight.text.wiki_style import WikiStyle

_SENTENCE_END = re.compile(r"[.!?:…。！？：][\"'”’“»」』）)\]]*$")
# What is left of a bracket once its pronunciation or dates have gone with their templates.
_EMPTY_BRACKET = re.compile(r" ?\((?:[ ,;:]|or\b)*\)(?!\w)|(?<=\()[ ,;:]+|(?<![ ,;])[ ,;]+(?=\))")
_SPACE_BEFORE_STOP = re.compile(r"(?<!…) (?=[,.;](?: |$))|,(?= ?;)")
_EMPTY_WIDE_BRACKET = re.compile(r"（[ 、，；：,;]*）|(?<=（)[ 、，；：,;]+|[ 、，；,;]+(?=）)")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_GLOSS = re.compile(r"(?: ?[(（][^()]{1,60}[)）])?(?:[,，]| ?[—–] ?| - )")
_FEWEST_WORDS = 8


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int = 2


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def sections_from(blocks: Iterable[Heading | str], style: WikiStyle) -> tuple[Section, ...]:
    """Build sections, dropping appendices, short list items and sections left empty."""
    outline: list[tuple[Heading, list[str]]] = [(Heading("", 1), [])]
    appendix_level = 0
    for block in blocks:
        if isinstance(block, Heading):
            heading = Heading(_tidy(block.text), max(block.level, 2))
            if not appendix_level or heading.level <= appendix_level:
                appendix_level = heading.level if style.appendix_heading.fullmatch(heading.text) else 0
            if not appendix_level:
                outline.append((heading, []))
        elif not appendix_level and _is_prose(text := _tidy(block), style):
            outline[-1][1].append(text)
    kept: list[Section] = []
    for heading, paragraphs in reversed(outline):
        if paragraphs or (kept and kept[-1].level > heading.level):
            kept.append(Section(tuple(paragraphs), heading.text, heading.level))
    return tuple(reversed(kept))


def _tidy(text: str) -> str:
    if "（" in text:
        text = _EMPTY_WIDE_BRACKET.sub("", text)
    return _SPACE_BEFORE_STOP.sub("", _EMPTY_BRACKET.sub("", " ".join(text.split()))).strip()


def word_count(text: str) -> int:
    """Estimate the number of words. Two Chinese or Japanese characters count as one."""
    return text.count(" ") + 1 + (0 if text.isascii() else len(_UNSPACED.findall(text, 0, 200)) // 2)


def _is_prose(text: str, style: WikiStyle) -> bool:
    words = word_count(text)
    return (
        words >= _FEWEST_WORDS
        or (words >= 3 and ends_sentence(text))
        or bool(style.lists_meanings.search(text))
    )


def is_disambiguation(article: Article, style: WikiStyle) -> bool:
    """Recognise a disambiguation page by its title or opening, since plain text has no templates."""
    opening = next(iter(article.paragraphs), "")
    first_sentence = opening.partition(". ")[0].partition("。")[0]
    return (
        article.title.endswith(style.disambiguation_suffix)
        or (len(first_sentence) < 200 and bool(style.lists_meanings.search(first_sentence)))
        or _lists_namesakes(article)
    )


def _lists_namesakes(article: Article) -> bool:
    """Whether the page opens with short lines that each gloss its title: "Zug (Spiel), eine Aktion"."""
    lines = [line.strip() for text in article.paragraphs[:5] for line in text.splitlines()][:5]
    glosses = [line.removeprefix(article.title) for line in lines if line.startswith(article.title)]
    count = sum(len(gloss) < 200 and bool(_GLOSS.match(gloss)) for gloss in glosses)
    return count >= max(2, len(lines) - 1)
