"""The rules around the definition classifier, whose verdict each test sets."""

from dataclasses import replace

import numpy as np
import pytest

from scripts.harness.wiki import paragraphs
from skimlight import find_terms
from skimlight.document.json_form import parse_document
from skimlight.knowledge.base import KnowledgeBase
from skimlight.models.scorer import load_network


@pytest.fixture
def quoted(monkeypatch):
    def definition_and_sentence(key, *texts, says_yes=False, logit=None):
        """`texts` are paragraphs, or one document. A plain no is not so low as to call a use passing."""
        bias = np.float32(logit or (9 if says_yes else -1))

        def constant(name):
            network = load_network(name)
            return replace(network, output=network.output * 0, output_bias=bias)

        monkeypatch.setattr("skimlight.definitions.quotations.load_network", constant)
        page = paragraphs(*texts) if isinstance(texts[0], str) else parse_document(texts[0])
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


@pytest.mark.parametrize(
    "text",
    [
        "Moraine height",
        "a long moraine, left behind by the ice.",
        "Is a moraine a ridge of rock?",
        "A moraine is one of the following things:",
    ],
)
def test_a_fragment_a_question_or_a_lead_in_is_never_quoted(quoted, text):
    assert quoted("moraine", text, "Moraine", says_yes=True) == (None, None)


@pytest.mark.parametrize(
    "text", ["Moraine: a ridge of rock left by ice", "The height of such a ridge is called its moraine:"]
)
def test_only_a_definition_may_lack_its_full_stop(quoted, text):
    assert quoted("moraine", text, says_yes=True) == (text, text)
    assert quoted("moraine", text, says_yes=False) == (None, None)


def test_a_long_list_explains_none_of_its_items(quoted):
    assert quoted("moraine", "We saw eskers, kames, drumlins, moraines, tarns and cirques.") == (None, None)


def test_an_instruction_explains_nothing(quoted):
    assert quoted("callback", "Remove the callback from the list.", says_yes=True) == (None, None)


def test_a_passing_mention_is_not_quoted_but_a_sentence_about_the_term_is(quoted):
    passing, about = "We ate our lunch on the moraine.", "The moraine holds back a lake."
    assert quoted("moraine", passing, logit=-9) == (None, None)
    assert quoted("moraine", passing, about, logit=-9) == (None, about)


def test_an_introduction_brings_the_next_sentence_on_its_term(quoted):
    text = "The ice left a moraine. A moraine holds back this lake."
    assert quoted("moraine", f"{text} Fish live there.", "We left the moraine behind.") == (None, text)


def test_a_function_is_explained_by_its_entry_and_not_by_its_signature(quoted):
    action = "Protect a task from being cancelled."
    assert quoted("asyncio.shield", "asyncio.shield(task)", action) == (None, action)


def test_stacked_terms_of_a_marked_list_share_their_meaning(quoted):
    texts = ["Esker", "Osar", "A winding ridge of gravel left by meltwater."]
    marks = [
        {"section": 0, "paragraph": place, "start": 0, "end": len(texts[place]), "kind": "definition"}
        for place in (0, 1)
    ]
    assert quoted("esker", {"sections": [{"paragraphs": texts}], "emphasis": marks}) == (texts[2], texts[2])


def test_a_term_that_only_heads_a_section_gets_its_opening(quoted):
    opening = "The loop runs one task at a time."
    section = {"heading": "Task scheduling", "paragraphs": [f"{opening} The others wait.", "Task scheduling"]}
    assert quoted("task scheduling", {"sections": [section]}) == (None, opening)
