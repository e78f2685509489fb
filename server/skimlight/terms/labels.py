"""Label terms for display: each one's spelling, keys and quoted sentence."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Ints
from skimlight.definitions.quotations import Quotation, quotations
from skimlight.page.candidates import Candidates
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    key: str
    other_keys: tuple[str, ...]
    quotation: Quotation


def labels_of(analysis: Analysis, candidates: Candidates, usual: Runs, wanted: Ints) -> dict[int, Label]:
    """Label the wanted phrases. `usual` holds every phrase's usual spelling."""
    is_wanted = np.bincount(wanted, minlength=len(usual)) > 0
    few, spelled = candidates.only(is_wanted), usual[is_wanted]
    phrases, uses = few.phrases, few.phrases.uses
    _, distinct = np.unique(analysis.tokens.phrase_keys(uses.first, uses.stop), return_index=True)
    forms: list[set[str]] = [set() for _ in range(len(phrases))]
    for row, form in zip(
        phrases.phrase[distinct].tolist(), analysis.normal_forms(uses[distinct]), strict=True
    ):
        forms[row].add(form)
    texts = analysis.texts(spelled)
    # A term that is known in one spelling is then known in the others, on any page.
    if respelled := analysis.language.respelled:
        for own, text in zip(forms, texts, strict=True):
            own.add(analysis.language.normal_form(respelled(text)))
    columns = (texts, analysis.normal_forms(spelled), forms, quotations(analysis, few))
    return {
        phrase: Label(text, key, tuple(sorted(others - {key})), quotation)
        for phrase, text, key, others, quotation in zip(
            np.flatnonzero(is_wanted).tolist(), *columns, strict=True
        )
    }
