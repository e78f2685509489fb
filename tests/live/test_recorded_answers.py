"""English Wikipedia's own answers, played back from loopback."""

import pytest

from scripts.harness.mock_wiki import Fault
from skimlight.knowledge.live.failures import Unavailable
from skimlight.languages.english.language import ENGLISH
from skimlight.lookup.summary import summary_of


@pytest.fixture
def playing(wiki, live, shared_data):
    def play(name):
        wiki.usual = Fault(body=(shared_data / "api-responses" / f"{name}.json").read_text("utf-8"))
        return live()

    return play


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("search_snippets_continue", "Python (programming language)"),
        ("search_snippets_entities", "The Beatles"),
    ],
)
def test_snippets(playing, name, first):
    contexts = playing(name).contexts("term")
    assert (contexts[0].title, len(contexts)) == (first, 10)
    assert not any(
        mark in context.text for context in contexts for mark in ("<span", "&quot;", "&#", "&amp;")
    )


def test_an_error_with_status_200(playing):
    with pytest.raises(Unavailable, match="search-title-disabled"):
        playing("error_http200_search_title_disabled").contexts("term")


def test_a_warning_about_something_else_is_no_failure(playing):
    assert playing("search_empty_with_warning").contexts("term") == []


def test_a_search_that_was_refused_is_not_taken_for_no_hits(playing):
    with pytest.raises(Unavailable):
        playing("generator_morelike_empty_v2").containing("term", 5)


def test_generated_pages_are_put_in_rank_order(playing):
    assert playing("generator_search_extracts").containing("apple", 1)[0].title == "Apple"
    assert playing("generator_search_continue_v2").containing("queens", 20)[2].title == "Queens"


@pytest.mark.parametrize("name", ["page_missing", "page_disambiguation"])
def test_pages_that_are_no_article(playing, name):
    assert playing(name).survey("term").senses == []


def test_a_redirect(playing):
    found = playing("page_normalized_redirect").survey("communist Party").senses[0]
    assert found.names == ("Communist party", "Communist Party")


def test_a_lead_loses_its_pronunciation(playing):
    summary = summary_of(playing("extract_intro").survey("celtuce").senses[0], ENGLISH)
    assert summary.startswith("Celtuce (Lactuca")
    assert summary.isascii()


def test_a_suggested_spelling_is_looked_up(playing, wiki):
    playing("search_suggestion").survey("hallelulejah")
    assert wiki.requests[-1].parameters["titles"] == "Hallelujah"
