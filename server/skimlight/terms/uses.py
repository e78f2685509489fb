"""Find where a document uses a term that the reader names, in any of its inflections."""

import re
from dataclasses import dataclass

import numpy as np

from skimlight.arrays import offsets_of
from skimlight.document import Span
from skimlight.terms.key_terms import Key, OtherKeys
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import whole_runs
from skimlight.text.language import Language


@dataclass(frozen=True, slots=True)
class Uses:
    key: Key
    other_keys: OtherKeys
    spans: tuple[Span, ...]


def uses_of(term: str, analysis: Analysis) -> Uses:
    """Search the document's normal form for the term's, and keep the matches of whole tokens."""
    language, tokens = analysis.language, analysis.tokens
    words = language.token_texts(term)
    key = language.normal_form(term) or term.lower()
    if not words:
        return Uses(key, (), ())
    forms = [
        _form(words[-1] if _differ_in_number(spelling, words[-1], language) else spelling, language)
        for spelling in tokens.spellings
    ]
    text = "".join(forms[row] for row in tokens.word.tolist())
    bounds = offsets_of(np.array(list(map(len, forms)), np.int64)[tokens.word])
    wanted = "".join(_form(word, language) for word in words)
    starts = np.array([match.start() for match in re.finditer(re.escape(wanted), text)], np.int64)
    starts = starts[np.isin(starts, bounds) & np.isin(starts + len(wanted), bounds)]
    runs = whole_runs(np.searchsorted(bounds, starts), np.searchsorted(bounds, starts + len(wanted)))
    runs = runs[~analysis.in_heading[runs.first]]
    return Uses(key, tuple(sorted(set(analysis.normal_forms(runs)) - {key, ""})), tuple(analysis.spans(runs)))


def _form(token: str, language: Language) -> str:
    """A token's normal form and a space. Punctuation has none, and stands for itself."""
    return " ".join(language.normal_parts(token) or [token]) + " "


def _differ_in_number(one: str, other: str, language: Language) -> bool:
    """Whether one word is a plural of the other that the normal form gets wrong, such as 'zombies'."""
    one, other = one.lower(), other.lower()
    return one in language.other_singulars(other) or other in language.other_singulars(one)
