"""The rules around the definition classifier, whose verdict each test sets."""

from dataclasses import replace

import numpy as np
import pytest

from scripts.harness.wiki import paragraphs
from skimlight import find_terms
from skimlight.knowledge.base import KnowledgeBase
from skimlight.models.scorer import load_network


@pytest.fixture
def quoted(monkeypatch):
    def definition_and_sentence(key, *texts, says_yes):
        def constant(name):
            network = load_network(name)
            return replace(network, output=network.output * 0, output_bias=np.float32(9 if says_yes else -9))

        monkeypatch.setattr("skimlight.definitions.quotations.load_network", constant)
        page = paragraphs(*texts)
        [term] = (t for t in find_terms(page, top=100, knowledge=KnowledgeBase()).terms if t.key == key)
        return tuple(span and page.text_at(span) for span in (term.definition, term.sentence))

    return definition_and_sentence


def test_a_sentence_that_does_not_define_is_only_a_sentence(quoted):
    text = "We ate our lunch on the moraine."
    assert quoted("moraine", text, says_yes=False) == (None, text)
    assert quoted("moraine", text, says_yes=True) == (text, text)


def test_a_definition_that_points_back_brings_the_sentence_before(quoted):
    text = "Soil slides slowly down a slope. This is called solifluction."
    assert quoted("solifluction", f"{text} Fences lean.", says_yes=True) == (text, text)


def test_a_definition_list_needs_no_classifier(quoted):
    meaning = "A winding ridge of gravel left by meltwater."
    texts = ("Esker", meaning, "Kame", "A mound of sand left by ice.")
    assert quoted("esker", *texts, says_yes=False) == (meaning, meaning)


def test_the_definition_of_a_longer_term_is_not_that_of_its_part(quoted):
    first = "Philosophy of science is a branch of learning that asks how knowledge is won."
    texts = (first, "She teaches philosophy of science. He teaches philosophy.")
    assert quoted("philosophy of science", *texts, says_yes=True) == (first, first)
    assert quoted("philosophy", *texts, says_yes=True) == (None, first)


def test_a_sentence_with_a_hole_is_never_quoted(quoted):
    broken, whole = "A moraine is a ridge of height …, left by ice.", "We sat on the moraine… and ate."
    assert quoted("moraine", broken, says_yes=True) == (None, None)
    assert quoted("moraine", broken, whole, says_yes=False) == (None, whole)


def test_a_hole_in_the_sentence_before_leaves_a_naming_without_its_definition(quoted):
    naming = "This is called a moraine."
    assert quoted("moraine", f"Ice leaves a ridge of height … behind. {naming}", says_yes=True) == (
        None,
        naming,
    )
