"""Section phrases by default: the paper's four measures plus CTI, over phrases that the section holds."""

import numpy as np

from skimlight.document.article import Article, unqualified
from skimlight.models.scorer import as_score, load_network
from skimlight.page.page import Page
from skimlight.sections.choice import choose, merits
from skimlight.sections.features import Candidates, describe_candidates, page_evidence
from skimlight.sections.outline import Outline
from skimlight.sections.paper.corpus import Bounds
from skimlight.sections.paper.target import Target, study_sections, target_of
from skimlight.sections.phrase import SectionPhrase, named_measures
from skimlight.sections.shortlist import shortlist

BOUNDS = Bounds(articles=20, sentences=64)
_PARENT_PHRASES = 5
_OVERVIEW_TERM_WEIGHT = 2.0


class DefaultMethod:
    def __init__(self, page: Page, outline: Outline) -> None:
        assert page.evidence and page.ranking
        self.study = study_sections(page.analysis, _related_pool(page), BOUNDS)
        self._page = page_evidence(self.study, outline, page.evidence, page.ranking.scores)
        self._shown: dict[int, list[int]] = {-1: []}

    def candidates(self, target: Target) -> Candidates | None:
        uses = shortlist(self._page, target)
        return describe_candidates(self._page, target, uses) if len(uses) else None

    def phrases(self, target: Target, top: int) -> tuple[SectionPhrase, ...]:
        found = self.candidates(target)
        if found is None:
            return ()
        logits = load_network("sections").logits(found.features, len(found.phrases))
        if self._is_overview(target.sections.start):
            logits = logits / 2 + _OVERVIEW_TERM_WEIGHT * np.asarray(found.features["term_score"])
        above = self._shown_down_to(self._page.outline.parents[target.sections.start])
        chosen = choose(found, merits(found, logits, np.array(above, np.int64)), max(top, _PARENT_PHRASES))
        self._shown[target.sections.start] = above + [
            int(found.phrases[row]) for row, _ in chosen[:_PARENT_PHRASES]
        ]
        return tuple(self._phrase(found, row, merit) for row, merit in chosen[:top])

    def _is_overview(self, section: int) -> bool:
        """A lead, an abstract or a page's only section should say what the page is about, not stand apart."""
        own = self.study.analysis.document.sections[section]
        return own.level == 1 or own.kind == "abstract" or not len(self._page.outline.rivals[section])

    def _shown_down_to(self, section: int) -> list[int]:
        """The phrases of a section and its parents, worked out if nobody has asked for them yet."""
        if section not in self._shown:
            self.phrases(target_of(self.study, section), _PARENT_PHRASES)
        return self._shown.setdefault(section, [])

    def _phrase(self, found: Candidates, row: int, merit: float) -> SectionPhrase:
        """Spelled as in the section, in mid-sentence if possible, and in full rather than as an acronym."""
        analysis, phrases = self.study.analysis, self._page.evidence.phrases
        uses = found.uses[found.use_offsets[row] : found.use_offsets[row + 1]]
        runs = phrases.uses[uses[phrases.is_alias[uses] == phrases.is_alias[uses].all()]]
        text = analysis.texts(runs[np.argmin(analysis.opens[runs.first], keepdims=True)])[0]
        score = round(float(as_score(np.array(merit))), 4)
        return SectionPhrase(text, score, tuple(analysis.spans(runs)), named_measures(found.measures[row]))


def _related_pool(page: Page) -> list[Article]:
    """Articles that hold the title. An ordinary page's headline is in none, so its best term stands in."""
    for subject in (unqualified(page.analysis.document.title), *page.best_texts(1)):
        if articles := page.knowledge.containing(subject, BOUNDS.articles):
            return articles
    return []
