"""The paper's four measures, for phrases that another method chose."""

from functools import cached_property

import numpy as np

from skimlight.arrays import Floats
from skimlight.document.article import Article, unqualified
from skimlight.page.page import Page
from skimlight.sections.paper.corpus import Bounds
from skimlight.sections.paper.target import Study, measure_word_sets, study_sections, target_of
from skimlight.sections.phrase import Choice

BOUNDS = Bounds(articles=20, sentences=64)


class Gauge:
    def __init__(self, page: Page) -> None:
        self._page = page

    def measures(self, section: int, choices: list[Choice]) -> Floats:
        firsts, stops = np.array([(choice.runs.first[0], choice.runs.stop[0]) for choice in choices]).T
        slots = firsts[:, None] + np.arange((stops - firsts).max())
        word_sets = np.where(slots < stops[:, None], self._study.corpus.word.take(slots, mode="clip"), -1)
        target = target_of(self._study, section)
        return (
            measure_word_sets(self._study, target, word_sets)
            if len(target.words)
            else np.zeros((len(choices), 4))
        )

    @cached_property
    def _study(self) -> Study:
        return study_sections(self._page.analysis, _related_pool(self._page), BOUNDS)


def _related_pool(page: Page) -> list[Article]:
    """Articles that hold the title. An ordinary page's headline is in none, so its best term stands in."""
    for subject in (unqualified(page.analysis.document.title), *page.best_texts(1)):
        if articles := page.knowledge.containing(subject, BOUNDS.articles):
            return articles
    return []
