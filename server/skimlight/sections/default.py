"""Section phrases by default: the paper's four measures plus CTI, over phrases that the section really holds."""

import numpy as np

from skimlight.arrays import Floats, Ints, best_first
from skimlight.knowledge.base import Article, unqualified
from skimlight.sections import measures
from skimlight.sections.corpus import Bounds
from skimlight.sections.features import Candidates, describe_candidates, page_evidence, shortlist
from skimlight.sections.outline import Outline
from skimlight.sections.phrase import SectionPhrase, named_measures
from skimlight.sections.target import Target, study_sections
from skimlight.terms.default import Evidence
from skimlight.terms.page import Page

BOUNDS = Bounds(articles=20, sentences=64)


class DefaultMethod:
    def __init__(self, page: Page, outline: Outline, evidence: Evidence, term_scores: Floats) -> None:
        self.study = study_sections(page.analysis, _related_pool(page), BOUNDS)
        self.page = page_evidence(self.study, outline, evidence, term_scores)

    def candidates(self, target: Target) -> Candidates | None:
        uses = shortlist(self.page, target, ~self.page.evidence.vague)
        return describe_candidates(self.page, target, uses) if len(uses) else None

    def phrases(self, target: Target, top: int) -> tuple[SectionPhrase, ...]:
        found = self.candidates(target)
        if found is None:
            return ()
        evidence = np.column_stack([found.features["here_tfidf"], found.features["cti_here_sum"]])
        scores = (
            measures.combined(measures.scaled(found.measures)) / 2 + measures.scaled(evidence).sum(axis=1)
        ) / 3
        return tuple(
            self._phrase(found, row, float(scores[row])) for row in _distinct(found.word_sets, scores, top)
        )

    def _phrase(self, found: Candidates, row: int, score: float) -> SectionPhrase:
        analysis, phrases = self.study.analysis, self.page.evidence.phrases
        runs = phrases.uses[found.uses[found.use_offsets[row] : found.use_offsets[row + 1]]]
        text = analysis.texts(runs[np.argmin(analysis.opens[runs.first], keepdims=True)])[0]
        return SectionPhrase(
            text, round(score, 4), tuple(analysis.spans(runs)), named_measures(found.measures[row])
        )


def _distinct(word_sets: Ints, scores: Floats, top: int) -> list[int]:
    chosen, said = [], {-1}
    for row in best_first(scores).tolist():
        words = set(word_sets[row].tolist()) - {-1}
        if len(chosen) < top and not words & said:
            chosen.append(row)
            said |= words
    return chosen


def _related_pool(page: Page) -> list[Article]:
    """Articles that hold the title. An ordinary page's headline is in none, so its best term stands in."""
    for subject in (unqualified(page.analysis.document.title), *page.best_texts(1)):
        if articles := page.knowledge.containing(subject, BOUNDS.articles):
            return articles
    return []
