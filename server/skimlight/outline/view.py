"""Compute a page's section tree, n-grams and sentences, each on first use."""

from dataclasses import dataclass
from functools import cached_property

from skimlight.arrays import Floats
from skimlight.models.scorer import load_network
from skimlight.outline.key_sentences import KeySentences, key_sentences
from skimlight.outline.ngrams import Ngrams, ngram_probabilities, ngrams_of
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
    def ngrams(self) -> Ngrams:
        return ngrams_of(self.page)

    @cached_property
    def ngram_probabilities(self) -> Floats:
        return ngram_probabilities(self.page, self.outline, self.ngrams, load_network("ngrams"))

    @cached_property
    def sentences(self) -> Sentences:
        return sentences_of(self.page, self.outline, self.ngrams, self.ngram_probabilities)

    @cached_property
    def key_sentences(self) -> KeySentences:
        logits = load_network("key-sentences").logits(self.sentences.features, len(self.sentences.numbers))
        return key_sentences(self.sentences, logits, self.outline)
