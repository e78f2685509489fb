"""Section phrases as the second paper finds and ranks them: any frequent word set, written or not."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, best_first
from skimlight.page.page import Page
from skimlight.papers.phrases import measures
from skimlight.papers.phrases.choice import Choice
from skimlight.papers.phrases.target import Target, UsesByPlace, measure_word_sets, study_page, target_of
from skimlight.papers.phrases.word_sets import LARGEST_SET, in_reading_order, word_sets
from skimlight.text.spelling import visible


@dataclass(frozen=True, eq=False)
class MeasuredPhrases:
    texts: list[str]
    measures: Floats


class PublishedMethod:
    def __init__(self, page: Page) -> None:
        self._knowledge, self._phrases = page.knowledge, page.analysis.ngrams
        self.study = study_page(page)
        self._places = UsesByPlace(page.analysis, self._phrases)

    def candidates(self, target: Target) -> MeasuredPhrases:
        spellings = self.study.corpus.spellings
        keys, counts = np.unique(
            self._phrases.keys[self._phrases.phrase[self._places.within(target.tokens)]], return_counts=True
        )
        on_page = dict(zip(keys.tolist(), counts.tolist(), strict=True))
        ordered = in_reading_order(word_sets(self.study, target), spellings, on_page, self._knowledge)
        padded = np.array([(*words, -1, -1)[:LARGEST_SET] for words in ordered], np.int64)
        texts = [visible(" ".join(spellings[word] for word in words)).lower() for words in ordered]
        return MeasuredPhrases(
            texts, measure_word_sets(self.study, target, padded) if texts else np.zeros((0, 4))
        )

    def choices(self, section: int, top: int) -> list[Choice]:
        """A word set need not occur in the section as a phrase; then it has no spans."""
        target, language = target_of(self.study, section), self._knowledge.language
        if not len(target.words) or not (found := self.candidates(target)).texts:
            return []
        scores = measures.combined(measures.scaled(found.measures)) / measures.PAPER_WEIGHTS.sum()
        uses = self._places.within(target.tokens)
        keys = self._phrases.keys[self._phrases.phrase[uses]]
        return [
            Choice(
                found.texts[row],
                float(scores[row]),
                self._phrases.uses[uses[keys == language.phrase_key(found.texts[row])]],
                (language.normal_form(found.texts[row]),),
                found.measures[row],
            )
            for row in best_first(scores)[:top].tolist()
        ]
