"""Why a term was picked: the Wikipedia passages about it that best match its context."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import best_first
from skimlight.document import Notice
from skimlight.document.limits import DEFAULT_K
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.cti import authorities, back_off_weight
from skimlight.text.vectors import embed

_PASSAGES = 3
_LEAST_RELATEDNESS = 0.15


@dataclass(frozen=True, slots=True)
class Passage:
    title: str
    url: str
    text: str
    relatedness: float


@dataclass(frozen=True, slots=True)
class Explanation:
    cti: float
    passages: tuple[Passage, ...]
    notices: tuple[Notice, ...]


def explanation_of(term: str, context: str, knowledge: PhraseEvidence) -> Explanation:
    own, around = embed([term, context or term], knowledge.language)
    rows = knowledge.context_rows(np.array([knowledge.language.phrase_key(term)], np.uint64)).rows
    relatedness = knowledge.context_vectors(rows) @ around
    cti = relatedness @ authorities(len(rows)) + back_off_weight(np.array([len(rows)]), DEFAULT_K)[0] * (
        own @ around
    )
    contexts = knowledge.contexts(term)
    passages = (
        Passage(contexts[row].title, contexts[row].url, contexts[row].text, round(float(relatedness[row]), 4))
        for row in best_first(relatedness)[:_PASSAGES].tolist()
        if relatedness[row] >= _LEAST_RELATEDNESS
    )
    return Explanation(round(float(cti), 4), tuple(passages), knowledge.notices())
