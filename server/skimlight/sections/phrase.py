"""A section's phrase, and where a page's phrases stand."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints
from skimlight.document import Span
from skimlight.document.fields import Score
from skimlight.sections.paper.measures import MEASURES
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases


@dataclass(frozen=True, slots=True)
class SectionPhrase:
    text: str
    score: Score
    spans: tuple[Span, ...]
    measures: dict[str, float]


def named_measures(values: Floats) -> dict[str, float]:
    return {name: float(f"{value:.4g}") for name, value in zip(MEASURES, values.tolist(), strict=True)}


class UsesByPlace:
    """The uses of a page's phrases in its paragraphs, in reading order."""

    def __init__(self, analysis: Analysis, phrases: Phrases) -> None:
        in_text = np.flatnonzero(~analysis.in_heading[phrases.uses.first])
        self._uses = in_text[np.argsort(phrases.uses.first[in_text], kind="stable")]
        self._firsts = phrases.uses.first[self._uses]

    def within(self, tokens: slice) -> Ints:
        start, stop = np.searchsorted(self._firsts, (tokens.start, tokens.stop))
        return self._uses[start:stop]
