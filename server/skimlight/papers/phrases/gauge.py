"""The paper's four measures, for phrases that another method chose."""

from functools import cached_property

import numpy as np

from skimlight.arrays import Floats, Ints, batches
from skimlight.document.article import Article, unqualified
from skimlight.page.page import Page
from skimlight.papers.phrases.corpus import Bounds
from skimlight.papers.phrases.many_targets import Places, measure_many, places_of
from skimlight.papers.phrases.target import Study, study_sections
from skimlight.runtime.cancellation import checkpoint
from skimlight.terms.default import best_key_terms
from skimlight.text.candidates import Runs

BOUNDS = Bounds(articles=20, sentences=64)
_BATCH = 4096


class Gauge:
    def __init__(self, page: Page) -> None:
        self._page = page

    def measures(self, sections: Ints, runs: Runs) -> Floats:
        """A row for each phrase, which is a run of tokens in a section."""
        slots = runs.first[:, None] + np.arange((runs.stop - runs.first).max())
        word_sets = np.where(slots < runs.stop[:, None], self._study.corpus.word.take(slots, mode="clip"), -1)
        measured = []
        for batch in batches(len(sections), _BATCH):
            checkpoint()
            measured.append(measure_many(self._study, self._places, sections[batch], word_sets[batch]))
        return np.concatenate(measured)

    @cached_property
    def _places(self) -> Places:
        return places_of(self._study)

    @cached_property
    def _study(self) -> Study:
        return study_sections(self._page.analysis, _related_pool(self._page), BOUNDS)


def _related_pool(page: Page) -> list[Article]:
    """Articles that hold the title. An ordinary page's headline is in none, so its best term stands in."""
    for subject in (unqualified(page.analysis.document.title), *best_key_terms(page, 1)):
        if articles := page.knowledge.containing(subject, BOUNDS.articles):
            return articles
    return []
