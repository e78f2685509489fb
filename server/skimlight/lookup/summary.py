"""An article's opening, cut and cleaned to fit a hover card."""

import re
import textwrap
from itertools import pairwise

import numpy as np

from skimlight.knowledge.base import Article
from skimlight.text.sentences import sentence_starts
from skimlight.text.spelling import visible
from skimlight.text.tokens import tokenize

LONGEST_SUMMARY = 360
_ENOUGH = 160
_OPENING_CHARACTERS = 3000

_HATNOTE = re.compile(
    r"(?:For (?:other|the|a|more)\b.{0,200}\bsee |This (?:article|page) is about |Not to be confused with "
    r"|(?:Main articles?|See also|Coordinates): |.{1,80} redirects? here\b)"
)
_LIST_OF_SENSES = re.compile(
    r"[^.]{0,160}\b(?:may|can|might|could|(?:most )?(?:often|commonly|usually)) (?:also )?"
    r"(?:refers? to|mean|stand for|be)\b[^.]{0,60}(?::|$)"
)
_FORMULA_SOURCE = re.compile(r"\{\\(?:display|text)style(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
_FOOTNOTE = re.compile(r"(?<!\w)\[(?:\d{1,3}|[a-z]|(?:note|nb) \d+|citation needed)\]")
_ASIDE = re.compile(r" \(((?:[^()]|\([^()]*\))*)\)")
# Phonetic letters, other scripts, respellings such as "SEL-tiss", and the labels that introduce them.
_NOT_FOR_A_CARD = re.compile(
    r"[\u0250-\u02ff\u0400-\u1dff\u2e80-\ud7ff\]]|[\u0370-\u03ff\u1f00-\u1fff]{3}|(?:^|\s)/[^/]+/|:|\blisten\b"
    r"|\b(?:[Pp]ronounced|pronunciation)\b|\b[A-Z]{2,}-[a-z]{2}|[a-z]-[A-Z]{2,}\b"
    r"|^(?:or|and|from)?$"
)
_GAP = re.compile(r" (?=[,;.](?: |$))|(?<=,),")


def is_list_of_senses(article: Article) -> bool:
    """A disambiguation page, which defines nothing."""
    opening = next(iter(article.paragraphs), "").partition("\n")[0]
    return article.title.endswith("(disambiguation)") or bool(_LIST_OF_SENSES.match(opening))


def summary_of(article: Article) -> str:
    """Whole sentences, unless the first alone is too long."""
    summary = ""
    for sentence in _sentences(article):
        longer = f"{summary} {sentence}".lstrip()
        if summary and (len(summary) >= _ENOUGH or len(longer) > LONGEST_SUMMARY or sentence.endswith(":")):
            break
        summary = longer
    if len(summary) <= LONGEST_SUMMARY:
        return summary
    return textwrap.wrap(summary, LONGEST_SUMMARY - 1)[0].rstrip(",;:") + "…"


def _sentences(article: Article) -> list[str]:
    lead = next((section.paragraphs for section in article.sections if section.paragraphs), ())
    opening = [_cleaned(text[:_OPENING_CHARACTERS]) for text in lead[:5]]
    # A stray caption has no full stop.
    prose = [text for text in opening if ("." in text or text.endswith(":")) and not _HATNOTE.match(text)]
    tokens = tokenize((prose or opening)[:2])
    opens = sentence_starts(tokens)
    bounds = np.append(tokens.starts[opens], len(tokens.text)).tolist()
    is_break = np.isin(np.flatnonzero(opens), tokens.block_offsets).tolist()
    spans = zip(pairwise(bounds), is_break, strict=True)
    return [tokens.text[start:end].strip() for (start, end), skipped in spans if not skipped]


def _cleaned(paragraph: str) -> str:
    text = visible(_FOOTNOTE.sub("", _FORMULA_SOURCE.sub("", paragraph)))
    return _GAP.sub("", _ASIDE.sub(_useful_part, text))


def _useful_part(aside: re.Match[str]) -> str:
    """Keeps dates, acronyms and other names."""
    parts = (part.strip(" ,") for part in aside[1].replace("()", "").split(";"))
    kept = "; ".join(part for part in parts if not _NOT_FOR_A_CARD.search(part))
    return f" ({kept})" if kept else ""
