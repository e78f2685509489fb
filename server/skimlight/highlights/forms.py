"""One thing under several forms gets one highlight: on its best form, with the best of their chances."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

import numpy as np

from skimlight.arrays import Bools, Floats
from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis
from skimlight.text.language import Language
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL

Texts = dict[int, str]
"""By phrase, the likeliest first."""
Pairs = Iterator[tuple[int, int]]
"""A phrase, and the one that it gives way to."""

# A form that is less likely than this neither stands in for another nor is worth the search.
_LEAST_CHANCE = 0.06
# A page gives a full name once and the surname from then on, so the full name has far less of a chance.
_LEAST_FOR_A_FULL_NAME = 0.01
_SHORTEST_ACRONYM = 3
_GREEK_LETTER = re.compile("[α-ω]")


def in_best_forms(analysis: Analysis, evidence: Evidence, chances: Floats) -> Floats:
    """The chances, with 0 for a form that has given way to another."""
    usual, is_likely, merged = evidence.usual, chances >= _LEAST_CHANCE, chances.copy()
    last = analysis.tokens.word[usual.stop - 1]
    is_surname = is_likely & (usual.stop - usual.first == 1) & analysis.tokens.has(CAPITAL)[usual.first]
    is_full_name = np.isin(last, last[is_surname]) & (chances >= _LEAST_FOR_A_FULL_NAME)
    texts, with_full_names = (
        _texts(analysis, evidence, chances, kept) for kept in (is_likely, is_likely | is_full_name)
    )
    for lesser, better in chain(
        _respelt(texts, analysis.language),
        _abbreviated(texts, analysis.language),
        _shortened(with_full_names, analysis.language, evidence),
        _derived(texts, analysis, evidence),
    ):
        if merged[lesser] and merged[better]:
            merged[better], merged[lesser] = max(merged[better], merged[lesser]), 0
    return merged


def _texts(analysis: Analysis, evidence: Evidence, chances: Floats, kept: Bools) -> Texts:
    rows = np.flatnonzero(kept)
    rows = rows[np.argsort(-chances[rows], kind="stable")]
    return dict(zip(rows.tolist(), analysis.texts(evidence.usual[rows]), strict=True))


def _respelt(texts: Texts, language: Language) -> Pairs:
    """'β sheet' and 'beta sheets', or 'back-scattered' and 'backscattered'."""
    likeliest: dict[str, int] = {}
    for row, text in texts.items():
        spelled = _GREEK_LETTER.sub(lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), text)
        letters = language.normal_form(spelled).replace(" ", "").replace("-", "")
        if likeliest.setdefault(letters, row) != row:
            yield row, likeliest[letters]


def _abbreviated(texts: Texts, language: Language) -> Pairs:
    """A page may use both "CIA" and "Central Intelligence Agency", and never put them side by side."""
    acronyms = {text.removesuffix("s"): row for row, text in texts.items()}
    for row, text in texts.items():
        initials = "".join(word[0] for word in text.split() if word not in language.stop_words).upper()
        if len(initials) >= _SHORTEST_ACRONYM and initials in acronyms:
            yield acronyms[initials], row


def _shortened(texts: Texts, language: Language, evidence: Evidence) -> Pairs:
    """A page names a person in full first. 'Egypt' has its own article, so it is not 'Ptolemaic Egypt'."""
    by_text, first = (
        {text: row for row, text in texts.items()},
        evidence.phrases.lowest(evidence.phrases.uses.first),
    )
    is_title = np.asarray(evidence.features["index_title"])
    for row, text in texts.items():
        for short in filter(by_text.__contains__, language.wiki.naming.short_forms(text)):
            if " " in short or (first[by_text[short]] >= first[row] and not is_title[by_text[short]]):
                yield by_text[short], row


def _derived(texts: Texts, analysis: Analysis, evidence: Evidence) -> Pairs:
    """'Monetarists' beside 'monetarism', or 'Nicaraguan' beside 'Nicaragua', unless it is defined."""
    naming, phrases = analysis.language.wiki.naming, evidence.phrases
    is_defined = phrases.highest(evidence.candidates.logits.defines > 0)
    # As a noun, such an adjective is a language or a people.
    modifies = phrases.uses.grows_right | (analysis.tags[phrases.uses.first] == Tag.ADJECTIVE)
    is_adjective = phrases.total(modifies) > phrases.counts / 2
    by_word = {text.lower(): row for row, text in texts.items() if " " not in text}
    for word, row in by_word.items():
        for root in naming.derivations(word) + (naming.places(texts[row]) if is_adjective[row] else []):
            if root.lower() in by_word and not is_defined[row]:
                yield row, by_word[root.lower()]
