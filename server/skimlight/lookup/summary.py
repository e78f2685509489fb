"""An article's opening, cut and cleaned to fit a hover card."""

import re
import textwrap
from functools import partial
from itertools import pairwise

import numpy as np

from skimlight.document.article import Article, unqualified
from skimlight.document.holes import HOLE
from skimlight.indexes.dumps.prose import is_disambiguation
from skimlight.text.language import Language
from skimlight.text.spelling import visible
from skimlight.text.tokens import tokenize
from skimlight.text.wiki_style import WikiStyle

LONGEST_SUMMARY = 360
_ENOUGH = 160
_OPENING_CHARACTERS = 3000
# A page that says more than this about a surname is an article, and no mere list of its bearers.
_LONGEST_LEAD_IN = 200

_FORMULA_SOURCE = re.compile(r"\{\\(?:display|text)style(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
# The default index's export puts a numbered placeholder for each formula, and each piece of code.
_PLACEHOLDER = re.compile(r"\b(?:formula|codice)_\d+")
_ASIDE = re.compile(r" \(((?:[^()]|\([^()]*\))*)\)")
# After one unclosed bracket, a dump keeps the markup of a paragraph's links.
_LINK_MARKUP = re.compile(r"\[\[(?:[^\[\]|]{1,120}\|)?(\w[^\[\]]{0,120})\]( ?)\]")
_WIDE_ASIDE = re.compile(r"（(?:[^（）]|（[^（）]*）)*）")
# Chinese Wikipedia gives a word in each region's form: "-{zh-tw:資訊;zh-cn:信息}-".
_VARIANTS = re.compile(r"-\{(?:([A-Z;-]*)\|)?([^{}]*)\}-")
_FORM = re.compile(r"(zh(?:-[a-z]+)?)\s*:\s*([^;]*)")
_TRADITIONAL = frozenset({"zh-hant", "zh-tw", "zh-hk", "zh-mo"})
_YEAR = re.compile(r"\d{3,4}")
# Phonetic letters, other scripts, respellings such as "SEL-tiss", and the labels that introduce them.
_NOT_FOR_A_CARD = re.compile(
    r"[\u0250-\u02ff\u0400-\u1dff\u2e80-\ud7ff\]]|[\u0370-\u03ff\u1f00-\u1fff]{3}|(?:^|\s)/[^/]+/|:"
    r"|\b[A-Z]{2,}-[a-z]{2}|[a-z]-[A-Z]{2,}\b|^…?$"
)
_CYRILLIC_DATES = re.compile(r"\d[\d\u0400-\u04ff\s,.—–-]+")
_FULL_STOP = re.compile("[.。]")
_MAY_BE_ABBREVIATED = re.compile(r"\b[^\W\d]{1,3}\.$")
_GAP = re.compile(r" (?=[,;.](?: |$))|(?<=,),")


def is_list_of_senses(article: Article, language: Language) -> bool:
    """Whether the article is a disambiguation page, or only lists the bearers of a name."""
    style, opening = language.wiki, next(iter(_lead(article, language.wiki)), "").partition("\n")[0]
    copula = style.naming.copula.search(opening)
    is_brief = len(opening) < _LONGEST_LEAD_IN or opening.endswith(":")
    is_mere_name = copula and is_brief and style.naming.mere_name.match(opening, copula.end())
    return is_disambiguation(article, style) or bool(
        style.opens_list_of_senses.match(opening)
        or (
            is_mere_name
            and not (style.naming.indefinite.match(opening) or style.naming.mere_name.match(article.title))
        )
    )


def defines_nothing(article: Article, language: Language) -> bool:
    """Whether the page is a disambiguation page, is about the wiki itself, or has no text."""
    has_text = any(
        paragraph and (not section.heading or _FULL_STOP.search(paragraph))
        for section in article.sections
        for paragraph in section.paragraphs
    )
    is_elsewhere = language.wiki.other_namespace.match(article.title)
    return not has_text or bool(is_elsewhere) or is_list_of_senses(article, language)


def opening_of(article: Article, language: Language) -> str:
    """The first paragraph that is about the subject, as it is stored."""
    return next(iter(_prose(article, language.wiki)), "")


def summary_of(article: Article, language: Language, traditional: bool = False) -> str:
    """Summarise an article by its first whole sentences. The first is cut if it alone is too long."""
    # A Chinese or Japanese character takes the room of two letters.
    space, width = (" ", 1) if language.spaced else ("", 2)
    summary, enough, longest = "", _ENOUGH // width, LONGEST_SUMMARY // width
    for sentence in _whole_sentences(article, language, traditional):
        longer = f"{summary}{space}{sentence}".lstrip()
        may_end = summary and not _ends_at_abbreviation(summary, language.wiki)
        if len(summary) >= enough or (may_end and (len(longer) > longest or sentence.endswith((":", "：")))):
            break
        summary = longer
    if len(summary) <= longest:
        return re.sub(r"\s*[:：]$", HOLE, summary)
    cut = textwrap.wrap(summary, longest - 1)[0] if language.spaced else summary[: longest - 1]
    return cut.rstrip(",;:，、") + "…"


def _ends_at_abbreviation(summary: str, style: WikiStyle) -> bool:
    """Whether the text stops at an abbreviation before its verb, as in 'Jan Nowak, ps.'."""
    return bool(_MAY_BE_ABBREVIATED.search(summary)) and not style.naming.copula.search(summary)


def _lead(article: Article, style: WikiStyle) -> list[str]:
    """The first paragraphs, without hatnotes and category lines."""
    lead = next((section.paragraphs for section in article.sections if section.paragraphs), ())
    opening = [text[:_OPENING_CHARACTERS] for text in lead[:5]]
    return [
        text for text in opening if not (style.hatnote.match(text) or style.category_line.match(text))
    ] or opening


def _prose(article: Article, style: WikiStyle) -> list[str]:
    """The lead without stray captions, which have no full stop."""
    lead = _lead(article, style)
    return [text for text in lead if _FULL_STOP.search(text) or text.endswith(":")] or lead


def _whole_sentences(article: Article, language: Language, traditional: bool) -> list[str]:
    """The lead's sentences, except those with holes left by templates. The first is repaired instead."""
    style = language.wiki
    paragraphs = [_cleaned(_in_script(text, traditional), style) for text in _prose(article, style)[:2]]
    sentences = _sentences(paragraphs, language)
    first = [_repaired(sentence, article.title, style) for sentence in sentences[:1]]
    rest = [one for one in sentences[1:] if not (style.hole.search(one) or f" {HOLE}" in f" {one}")]
    return [one for one in first if not (rest and style.hole.search(one))] + rest


def _repaired(sentence: str, title: str, style: WikiStyle) -> str:
    """Put back a missing subject, or cut the sentence where the clause with a hole begins."""
    copula = style.naming.copula.search(f" {sentence}")
    if lost_name := style.lost_name.match(sentence):
        return f"{lost_name[0]} {unqualified(title)} {sentence[lost_name.end() :].lstrip()}".replace(
            " ,", ","
        ).lstrip()
    hole = copula and style.hole.search(sentence, copula.end())
    clauses = list(style.clause.finditer(sentence, copula.end(), hole.start() + 1)) if copula and hole else []
    return f"{sentence[: clauses[-1].start()]}." if clauses else sentence


def _sentences(paragraphs: list[str], language: Language) -> list[str]:
    tokens = tokenize(paragraphs, language)
    opens = language.sentence_starts(tokens, None)
    bounds = np.append(tokens.starts[opens], len(tokens.text)).tolist()
    is_break = np.isin(np.flatnonzero(opens), tokens.block_offsets).tolist()
    spans = zip(pairwise(bounds), is_break, strict=True)
    return [tokens.text[start:end].strip() for (start, end), skipped in spans if not skipped]


def _in_script(text: str, traditional: bool) -> str:
    """Resolve Chinese Wikipedia's markup for variants. With a flag such as H, it only declares a rule."""

    def shown(markup: re.Match[str]) -> str:
        forms = sorted(_FORM.findall(markup[2]), key=lambda form: (form[0] in _TRADITIONAL) != traditional)
        return "" if markup[1] in ("H", "T", "-") else forms[0][1].strip() if forms else markup[2]

    return _VARIANTS.sub(shown, text)


def _cleaned(paragraph: str, style: WikiStyle) -> str:
    """Remove markup, footnote marks, formula source and pronunciations."""
    text = visible(style.footnote.sub("", _FORMULA_SOURCE.sub("", paragraph)))
    text = _LINK_MARKUP.sub(r"\1\2", _PLACEHOLDER.sub(HOLE, text))
    # Full-width brackets hold a name's reading and its English, and a person's dates.
    text = _WIDE_ASIDE.sub(lambda aside: aside[0] * bool(_YEAR.search(aside[0])), text)
    return style.empty_aside.sub("", _GAP.sub("", _ASIDE.sub(partial(_cleaned_aside, style), text)))


def _cleaned_aside(style: WikiStyle, aside: re.Match[str]) -> str:
    """Reduce a parenthesis to its dates, acronyms and other names."""
    parts = (part.strip(" ,") for part in aside[1].replace("()", "").replace('""', "").split(";"))
    kept = "; ".join(
        part
        for part in parts
        if _CYRILLIC_DATES.fullmatch(part)
        or not (_NOT_FOR_A_CARD.search(part) or style.pronunciation.search(part))
    )
    return f" ({kept})" if kept else ""
