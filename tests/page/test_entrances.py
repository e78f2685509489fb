import numpy as np
import pytest

from scripts.harness.wiki import paragraphs
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.page.introducing_sentences import rest_of_sentences
from skimlight.terms.page_cache import page_of
from skimlight.text.vectors import embed


def feature_of(term, name, text, knowledge):
    page = page_of(paragraphs(text), knowledge)
    return page.evidence.features[name][page.analysis.texts(page.evidence.usual).index(term)]


def test_the_rest_of_a_sentence_is_its_other_words():
    analysis = page_of(paragraphs("Snow fell. Magma feeds volcanoes.", "Lava."), KnowledgeBase()).analysis
    runs = analysis.ngrams.uses
    rest = dict(zip(analysis.texts(runs), rest_of_sentences(analysis, runs), strict=True))
    assert rest["Magma"] == pytest.approx(embed(["feeds volcanoes"], ENGLISH)[0], abs=1e-4)
    assert not np.any(rest["Lava"])


@pytest.mark.parametrize("name", ["cti_entrance_first", "cti_entrance_best", "cti_sense_entrance"])
def test_a_sentence_that_explains_a_term_as_the_index_does_counts_for_more(index, name):
    explained, named = (
        feature_of("glacier", name, f"{subject} is called a glacier.", index)
        for subject in ("A large body of moving ice and snow", "A sweet cake with almond cream")
    )
    assert explained > named + 0.1
