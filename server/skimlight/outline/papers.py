"""Recognise a research paper, and the standard sections of one, by their headings."""

import re
from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools
from skimlight.page.section_tree import SectionTree
from skimlight.text.analysis import Analysis
from skimlight.text.layout import Role

_NUMBER = r"\W*(?:(?:[\d.]+|[IVX]+\.?)\s*)?"
_INTRODUCTION = re.compile(rf"^{_NUMBER}(?:introduction|motivation)\b", re.IGNORECASE)
# "Simulation results" and "Results for French", but not "Learning to rank web search results".
_RESULTS = re.compile(rf"^{_NUMBER}(?:\S+ ){{0,2}}(?:results|findings)\b", re.IGNORECASE)
_EXPERIMENTS = re.compile(r"\b(?:experiments?|evaluation|discussions?|analysis|performance)\b", re.IGNORECASE)
_CONCLUSION = re.compile(rf"\bconclu(?:sions?|ding)\b|^{_NUMBER}summary(?: and\b|\W*$)", re.IGNORECASE)
_LONGEST_HEADING = 80
_OWN_WORK, _LEAST_USES = ("we", "We", "our", "Our", "paper", "study"), 3


@dataclass(frozen=True, eq=False)
class PaperSections:
    """One row a section. All are false on a page that is not a paper."""

    abstract: Bools
    introduction: Bools
    experiments: Bools
    """It may describe a setup, or report a result."""
    results: Bools
    conclusion: Bools

    @property
    def is_paper(self) -> bool:
        return bool(self.abstract.any() or self.introduction.any())


def paper_sections(analysis: Analysis, outline: SectionTree) -> PaperSections:
    """A paper has three of: an abstract; an abstract or an introduction; findings; talk of its own work."""
    headings, layout = [section.heading for section in analysis.document.sections], analysis.layout
    abstract = np.isin(np.arange(len(headings)), layout.section[layout.role == Role.ABSTRACT])
    introduction, experiments, results, conclusion = (
        np.array([bool(pattern.search(heading, 0, _LONGEST_HEADING)) for heading in headings])
        for pattern in (_INTRODUCTION, _EXPERIMENTS, _RESULTS, _CONCLUSION)
    )
    has_authors = analysis.tokens.among(*_OWN_WORK).sum() >= _LEAST_USES
    signs = (abstract.any(), (abstract | introduction).any(), (results | conclusion).any(), has_authors)
    # The headings above, and the model of a paper's roles, are English.
    is_paper = np.count_nonzero(signs) >= 3 and analysis.language.code == "en"
    if not introduction.any():
        # With no such heading, the first text after the abstract introduces the paper.
        is_past = np.cumsum(layout.role == Role.ABSTRACT) > 0
        introduction[layout.section[is_past & (layout.role == Role.BODY)][:1]] = True
    kinds = (abstract, introduction, experiments, results, conclusion)
    # A subsection is of the same kind as its parent.
    above = np.maximum(outline.parents, outline.tops)
    return PaperSections(*((kind | kind[above]) & is_paper for kind in kinds))
