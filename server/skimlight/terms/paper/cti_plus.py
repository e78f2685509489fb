"""CTI+ (section 4.2): each context also counts by its place in the document."""

import numpy as np

from skimlight.document.options import TermOptions
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking
from skimlight.page.termhood import earliness
from skimlight.terms.paper.cti import rank_keywords
from skimlight.terms.paper.informativeness import measure_cti
from skimlight.text.layout import Role

STRUCTURE_WEIGHTS = {Role.TITLE: 0.3, Role.ABSTRACT: 0.4, Role.HEADING: 0.25, Role.BODY: 0.05}


def rank(page: Page, options: TermOptions) -> Ranking | None:
    if not (phrases := page.candidates(options.ngrams)):
        return None
    analysis, measured = page.analysis, measure_cti(page.analysis, phrases, page.knowledge, options)
    places = np.array([STRUCTURE_WEIGHTS[role] for role in Role])[analysis.layout.role]
    return rank_keywords(analysis, measured, options.literal, places, earliness(analysis, phrases))
