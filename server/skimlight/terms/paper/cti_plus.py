"""CTI+ (section 4.2): each context also counts by its place in the document."""

import numpy as np

from skimlight.document.options import TermOptions
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking
from skimlight.terms.paper import cti
from skimlight.text.layout import Role

STRUCTURE_WEIGHTS = {Role.TITLE: 0.3, Role.ABSTRACT: 0.4, Role.HEADING: 0.25, Role.BODY: 0.05}


def rank(page: Page, options: TermOptions) -> Ranking | None:
    weights = np.array([STRUCTURE_WEIGHTS[role] for role in Role])
    return cti.rank(page, options, weights[page.analysis.layout.role])
