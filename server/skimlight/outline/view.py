"""Compute a page's section tree, its sentences and their scores, each on first use."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skimlight.arrays import Floats
from skimlight.models.scorer import chance, load_network
from skimlight.outline.brief import main_points, paper_brief
from skimlight.outline.roles import load_role_model
from skimlight.outline.sentences import Sentences, sentences_of
from skimlight.page.section_tree import SectionTree, section_tree
from skimlight.text.analysis import Analysis

# A sentence that needs the one before it ("This shows…") stays well below the line, unless it has a role.
_MOST_IF_DANGLING = -3.0


@dataclass(frozen=True, eq=False)
class SentenceView:
    analysis: Analysis

    @cached_property
    def outline(self) -> SectionTree:
        return section_tree(self.analysis)

    @cached_property
    def sentences(self) -> Sentences:
        return sentences_of(self.analysis, self.outline)

    @cached_property
    def gist(self) -> Floats:
        """Each sentence's logit of giving its section's gist. In a paper's findings, that is the result."""
        sentences, own = self.sentences, self._logits("key-sentences")
        logits: Floats = np.where(sentences.features["dangles"], np.minimum(own, _MOST_IF_DANGLING), own)
        if self._roles is None:
            return logits
        paper, section, (_, approach, result) = sentences.paper, sentences.section, self._roles.T
        by_role: Floats = np.select(
            [
                sentences.features["in_findings"],
                (paper.abstract | paper.introduction)[section],
                paper.experiments[section],
            ],
            [result, np.maximum(logits, approach), np.maximum(logits, result)],
            logits,
        )
        return by_role

    @cached_property
    def importance(self) -> Floats:
        """Each sentence's worth to the whole page: it gives a gist, and a summary would say the same."""
        importance: Floats = self.gist / 2 + self._logits("main-points")
        return importance

    @cached_property
    def brief(self) -> dict[int, str]:
        """The rows that sum up the page, in reading order, with their roles."""
        of_paper = {} if self._roles is None else paper_brief(self.sentences, chance(self._roles))
        return of_paper if len(of_paper) > 1 else main_points(self.sentences, self.importance)

    @cached_property
    def _roles(self) -> Floats | None:
        if not self.sentences.paper.is_paper:
            return None
        return load_role_model().logits(self.analysis, self.sentences)

    def _logits(self, name: str) -> Floats:
        network = load_network(self.analysis.language.weights(name))
        return network.logits(self.sentences.features, len(self.sentences.numbers))
