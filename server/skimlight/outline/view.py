"""All that is worked out once for the sections of a page, each part when it is first needed."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakValueDictionary

from skimlight.arrays import Floats
from skimlight.models.scorer import load_network
from skimlight.outline.key_sentences import KeySentences, key_sentences
from skimlight.outline.ngrams import Points, point_chances, points_of
from skimlight.outline.sentences import Sentences, sentences_of
from skimlight.page.page import Page
from skimlight.page.section_tree import SectionTree, section_tree


@dataclass(frozen=True, eq=False)
class PageView:
    page: Page

    @cached_property
    def outline(self) -> SectionTree:
        return section_tree(self.page.analysis)

    @cached_property
    def points(self) -> Points:
        return points_of(self.page)

    @cached_property
    def point_chances(self) -> Floats:
        return point_chances(self.page, self.outline, self.points, load_network("ngrams"))

    @cached_property
    def sentences(self) -> Sentences:
        return sentences_of(self.page, self.outline, self.points, self.point_chances)

    @cached_property
    def key_sentences(self) -> KeySentences:
        choices = load_network("key-sentences").logits(self.sentences.features, len(self.sentences.numbers))
        return key_sentences(self.sentences, choices, self.outline)


_views: WeakValueDictionary[Page, PageView] = WeakValueDictionary()


def view_of(page: Page) -> PageView:
    return _views.setdefault(page, PageView(page))
