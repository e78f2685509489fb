"""An article's opening, cut and cleaned to fit a hover card."""

import re
import textwrap
from functools import partial
from itertools import pairwise

import numpy as np

from skimlight.document.article import Article
from skimlight.text.language import Language, WikiStyle
from skimlight.text.sentences import sentence_starts
from skimlight.text.spelling import visible
from skimlight.text.tokens import tokenize

LONGEST_SUMMARY = 360
_ENOUGH = 160
_OPENING_CHARACTERS = 3000

_FORMULA_SOURCE = re.compile(r"\{\\(?:display|text)style(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
_ASIDE = re.compile(r" \(((?:[^()]|\([^()]*\))*)\)")
# Phonetic letters, other scripts, respellings such as "SEL-tiss", and the labels that introduce them.
_NOT_FOR_A_CARD = re.compile(
    r"[\u0250-\u02ff\u0400-\u1dff\u2e80-\ud7ff\]]|[\u0370-\u03ff\u1f00-\u1fff]{3}|(?:^|\s)/[^/]+/|:"
    r"|\b[A-Z]{2,}-[a-z]{2}|[a-z]-[A-Z]{2,}\b|^$"
)
_GAP = re.compile(r" (?=[,;.](?: |$))|(?<=,),")


def is_list_of_senses(article: Article, language: Language) -> bool:
    """A disambiguation page, which defines nothing."""
    opening = next(iter(article.paragraphs), "").partition("\n")[0]
    return article.title.endswith(language.wiki.disambiguation_suffix) or bool(
        language.wiki.opens_list_of_senses.match(opening)
    )


def summary_of(article: Article, language: Language) -> str:
    """Whole sentences, unless the first alone is too long."""
    summary = ""
    for sentence in _sentences(article, language):
        longer = f"{summary} {sentence}".lstrip()
        if summary and (len(summary) >= _ENOUGH or len(longer) > LONGEST_SUMMARY or sentence.endswith(":")):
            break
        summary = longer
    if len(summary) <= LONGEST_SUMMARY:
        return summary
    return textwrap.wrap(summary, LONGEST_SUMMARY - 1)[0].rstrip(",;:") + "…"


def _sentences(article: Article, language: Language) -> list[str]:
    lead = next((section.paragraphs for section in article.sections if section.paragraphs), ())
    opening = [_cleaned(text[:_OPENING_CHARACTERS], language.wiki) for text in lead[:5]]
    # A stray caption has no full stop.
    prose = [
        text
        for text in opening
        if ("." in text or text.endswith(":")) and not language.wiki.hatnote.match(text)
    ]
    tokens = tokenize((prose or opening)[:2], language)
    opens = sentence_starts(tokens)
    bounds = np.append(tokens.starts[opens], len(tokens.text)).tolist()
    is_break = np.isin(np.flatnonzero(opens), tokens.block_offsets).tolist()
    spans = zip(pairwise(bounds), is_break, strict=True)
    return [tokens.text[start:end].strip() for (start, end), skipped in spans if not skipped]


def _cleaned(paragraph: str, style: WikiStyle) -> str:
    text = visible(style.footnote.sub("", _FORMULA_SOURCE.sub("", paragraph)))
    return _GAP.sub("", _ASIDE.sub(partial(_useful_part, style), text))


def _useful_part(style: WikiStyle, aside: re.Match[str]) -> str:
    """Keeps dates, acronyms and other names."""
    parts = (part.strip(" ,") for part in aside[1].replace("()", "").split(";"))
    kept = "; ".join(
        part for part in parts if not (_NOT_FOR_A_CARD.search(part) or style.pronunciation.search(part))
    )
    return f" ({kept})" if kept else ""
