"""The second paper's ranking, of the frequent word sets that a section really writes as phrases."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, best_first
from skimlight.page.page import Page
from skimlight.page.section_tree import section_tree
from skimlight.papers.phrases import measures
from skimlight.papers.phrases.choice import Choice
from skimlight.papers.phrases.measures import PAPER_WEIGHTS
from skimlight.papers.phrases.target import Target, measure_word_sets, study_page, target_of
from skimlight.papers.phrases.word_sets import (
    LARGEST_SET,
    LEAST_SUPPORT,
    MOST_WORDS,
    records_of,
    supported_sets,
)
from skimlight.papers.phrases.written import Written, WrittenPhrases
from skimlight.text.words import CONTENT

_PARENT_PHRASES = 5


@dataclass(frozen=True, eq=False)
class Candidates:
    written: list[Written]
    measures: Floats

    def scaled(self) -> Floats:
        """One word always occurs with itself, so its phraseness is no evidence."""
        values = self.measures.copy()
        values[[len(one.words) == 1 for one in self.written], measures.MEASURES.index("phraseness")] = 0
        return measures.scaled(values)

    def ranked(self, weights: Floats = PAPER_WEIGHTS) -> list[tuple[int, float]]:
        """Rows and scores: equation 8 times the uses, since phraseness is highest for a single use."""
        if not self.written:
            return []
        uses = np.array([one.weight for one in self.written])
        return self.by_score(measures.combined(self.scaled(), weights) / weights.sum() * uses / uses.max())

    def by_score(self, scores: Floats) -> list[tuple[int, float]]:
        """Less any phrase that holds a better one's words, or is held by them."""
        kept: list[int] = []
        for row in best_first(scores).tolist():
            words = self.written[row].words
            if not any(words <= self.written[k].words or self.written[k].words <= words for k in kept):
                kept.append(row)
        return [(row, float(scores[row])) for row in kept]


class PaperMethod:
    def __init__(self, page: Page) -> None:
        assert page.evidence
        self.study, self._phrases = study_page(page), page.evidence.phrases
        self._written, self._parents = (
            WrittenPhrases(self.study, page.evidence),
            section_tree(page.analysis).parents,
        )
        self._candidates: dict[int, Candidates] = {}
        tokens = page.analysis.tokens
        in_title = np.isin(tokens.keys, tokens.keys[: tokens.block_offsets[1]]) & tokens.has(CONTENT)
        self._title_words = frozenset(self.study.corpus.word[in_title].tolist())

    def choices(self, section: int, top: int) -> list[Choice]:
        found = self.candidates(section)
        return [
            self._choice(found.written[row], score, found.measures[row])
            for row, score in found.ranked()[:top]
        ]

    def candidates(self, section: int) -> Candidates:
        if section not in self._candidates:
            target = target_of(self.study, section)
            written = self._frequent(target, self._own(target, self._shown_above(section)))
            word_sets = np.array([[*sorted(one.words), -1, -1][:LARGEST_SET] for one in written], np.int64)
            measured = measure_word_sets(self.study, target, word_sets) if written else np.zeros((0, 4))
            self._candidates[section] = Candidates(written, measured)
        return self._candidates[section]

    def _shown_above(self, section: int) -> set[int]:
        if (parent := int(self._parents[section])) < 0:
            return set()
        found = self.candidates(parent)
        shown = {found.written[row].phrase for row, _ in found.ranked()[:_PARENT_PHRASES]}
        return shown | self._shown_above(parent)

    def _own(self, target: Target, shown: set[int]) -> list[Written]:
        """Those that set the section apart, or all if none does."""
        written = self._written.within(target)
        own = [
            one
            for one in written
            if self._written.belongs(one, target)
            and one.phrase not in shown
            and one.words - self._title_words
        ]
        return own or written

    def _frequent(self, target: Target, written: list[Written]) -> list[Written]:
        """FP-growth gets the words of the most used phrases. A set is no commoner than its rarest word."""
        if not written:
            return []
        records, items = records_of(self.study, target, target.words), set[int]()
        common = set(target.words[records.mean(axis=0) >= LEAST_SUPPORT].tolist())
        for one in written:
            if one.words <= common and len(items | one.words) <= MOST_WORDS:
                items |= one.words
        words = sorted(items)
        sets = supported_sets(records[:, np.searchsorted(target.words, words)]) if words else []
        frequent = {frozenset(map(words.__getitem__, columns)) for columns in sets}
        return [one for one in written if one.words in frequent] or written[:MOST_WORDS]

    def _choice(self, written: Written, score: float, measured: Floats) -> Choice:
        analysis, uses = self.study.analysis, self._phrases.uses
        keys = dict.fromkeys(analysis.normal_forms(uses[written.uses]))
        return Choice(
            analysis.texts(uses[written.uses[:1]])[0],
            score,
            uses[np.sort(written.uses)],
            tuple(keys),
            measured,
        )
