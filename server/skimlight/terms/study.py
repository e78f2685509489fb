"""The terms to learn: those that are highlighted, in the order of their highlights."""

from dataclasses import replace

from skimlight.document.options import TermOptions
from skimlight.page.evidence import ranking_of
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking


def rank(page: Page, _options: TermOptions) -> Ranking | None:
    if page.evidence is None:
        return None
    return replace(
        ranking_of(page.evidence, page.study_chances), listed=page.evidence.phrases.phrase[page.marks]
    )
