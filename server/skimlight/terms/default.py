"""The default key terms. Sections and live knowledge start from them too, so the page holds them."""

from skimlight.document.options import TermOptions
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking


def rank(page: Page, _options: TermOptions) -> Ranking | None:
    return page.ranking
