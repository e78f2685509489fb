"""Give one highlight to a thing that the page names in several ways."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

import numpy as np

from skimlight.arrays import Bools, Floats
from skimlight.highlights.short_names import shortened
from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis
from skimlight.text.language import Language
from skimlight.text.tagger import Tag
from skimlight.text.words import CAPITAL

Texts = dict[int, str]
"""The spelling of each phrase, likeliest first."""
Pairs = Iterator[tuple[int, int]]
"""A duplicate phrase, and the phrase to highlight in its place."""

# The extension paints nothing with a lower chance, so such phrases are not searched for duplicates.
_LEAST_CHANCE = 0.03
# A page gives a full name once and the surname from then on, so the full name has far less of a chance.
_LEAST_FOR_A_FULL_NAME = 0.01
_SHORTEST_ACRONYM = 3
_QUALIFIED_NAME = re.compile(r"\w{2,}\.(\w{2,})|[A-Z]\w+ ([A-Z]\S+(?: [A-Z]\S*)+)")
_GREEK_LETTER = re.compile("[α-ω]")


def in_best_forms(analysis: Analysis, evidence: Evidence, chances: Floats) -> Floats:
    """Add each duplicate's chance to that of the better form of its term, leaving 0."""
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
        shortened(with_full_names, analysis, evidence),
        _qualified(texts, analysis.language, evidence),
        _derived(texts, analysis, evidence),
    ):
        if merged[lesser] and merged[better]:
            merged[better], merged[lesser] = _either(merged[better], merged[lesser]), 0
    return merged


def _either(one: float, other: float) -> float:
    """The chance that a thing matters under either of two names."""
    return 1 - (1 - one) * (1 - other)


def _texts(analysis: Analysis, evidence: Evidence, chances: Floats, kept: Bools) -> Texts:
    rows = np.flatnonzero(kept)
    rows = rows[np.argsort(-chances[rows], kind="stable")]
    return dict(zip(rows.tolist(), analysis.texts(evidence.usual[rows]), strict=True))


def _respelt(texts: Texts, language: Language) -> Pairs:
    """Pair spellings of one term, such as 'β sheet' and 'beta sheets', or 'chick pea' and 'chickpea'."""
    likeliest: dict[str, int] = {}
    for row, text in texts.items():
        spelled = _GREEK_LETTER.sub(lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), text)
        letters = language.normal_form(spelled).replace(" ", "").replace("-", "")
        if likeliest.setdefault(letters, row) != row:
            yield row, likeliest[letters]


def _abbreviated(texts: Texts, language: Language) -> Pairs:
    """Pair acronyms with long forms that the page never puts beside them."""
    acronyms = {text.removesuffix("s"): row for row, text in texts.items()}
    for row, text in texts.items():
        initials = "".join(word[0] for word in text.split() if word not in language.stop_words).upper()
        if len(initials) >= _SHORTEST_ACRONYM and initials in acronyms:
            yield acronyms[initials], row


def _qualified(texts: Texts, language: Language, evidence: Evidence) -> Pairs:
    """Pair a term with itself plus a qualifier, unless they seem to be two things."""
    by_form = {language.normal_form(text): row for row, text in texts.items()}
    is_title = np.broadcast_to(evidence.features["index_title"], len(evidence.phrases))
    # "Roman Empire" is not the "Holy Roman Empire". The index leaves out the page's own article.
    may_be_title = is_title | (not evidence.features["has_index"])
    stands_alone = may_be_title & (np.asarray(evidence.features["whole"]) > 0.5)
    stands_alone |= np.asarray(evidence.features["is_the_title"])
    is_plural, order = np.asarray(evidence.features["plural"]) > 0, {row: n for n, row in enumerate(texts)}
    for row, text in texts.items():
        modifiers, _, head = text.rpartition(" ")
        # "awaitables" and "awaitable objects": a vague head adds nothing to a likelier noun.
        if modifiers and language.phrase_key(head) in language.vague_keys:
            bare = by_form.get(language.normal_form(modifiers))
            if bare is not None and is_plural[bare] and not is_title[row] and order[bare] < order[row]:
                yield row, bare
        # "groupby" and "itertools.groupby"; "Sino-Japanese War" and "Second Sino-Japanese War".
        if match := _QUALIFIED_NAME.fullmatch(text):
            short = by_form.get(language.normal_form(match[1] or match[2]))
            if short is not None and short != row and not (match[2] and stands_alone[short]):
                yield short, row


def _derived(texts: Texts, analysis: Analysis, evidence: Evidence) -> Pairs:
    """Pair words that the page does not define with their roots: 'monetarists' with 'monetarism'."""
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
