"""All that is worked out once for the sections of a page, each part when it is first needed."""

from dataclasses import dataclass
from functools import cached_property

from skimlight.arrays import Floats
from skimlight.models.scorer import load_network
from skimlight.page.page import Page
from skimlight.sections.key_sentences import KeySentences, key_sentences
from skimlight.sections.outline import Outline, outline_of
from skimlight.sections.points import Points, point_chances, points_of
from skimlight.sections.sentences import Sentences, sentences_of


@dataclass(frozen=True, eq=False)
class PageView:
    page: Page

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.page.analysis)

    @cached_property
    def points(self) -> Points:
        return points_of(self.page)

    @cached_property
    def point_chances(self) -> Floats:
        return point_chances(self.page, self.outline, self.points, load_network("points"))

    @cached_property
    def sentences(self) -> Sentences:
        return sentences_of(self.page, self.outline, self.points, self.point_chances)

    @cached_property
    def key_sentences(self) -> KeySentences:
        choices = load_network("gist").logits(self.sentences.features, len(self.sentences.numbers))
        return key_sentences(self.sentences, choices, self.outline)
