import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scripts.harness.support import FIXTURES
from scripts.harness.wiki import PAGE, paragraphs
from skimlight import find_terms
from skimlight.languages.english.language import ENGLISH
from skimlight.methods import METHODS
from skimlight.terms.page_cache import _read_page
from skimlight.text.spelling import visible
from tests.strategies import DOCUMENTS

CASES = [json.loads(line) for line in (FIXTURES / "term-cases.jsonl").read_text("utf-8").splitlines()]


def all_terms(knowledge, *texts):
    return [term.text for term in find_terms(paragraphs(*texts), top=100, knowledge=knowledge).terms]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reported_faults(case, knowledge):
    terms = [text.lower() for text in all_terms(knowledge, *case["paragraphs"])]
    assert {visible(term).lower() for term in case["must_include"]} <= set(terms[:10])
    assert not {visible(term).lower() for term in case["must_not_include"]} & set(terms)


def test_an_acronym_and_its_long_form_are_one_term(knowledge):
    page = paragraphs(
        "Magnetic resonance imaging (MRI) shows soft tissue. An MRI takes an hour, and MRIs are loud."
    )
    terms = find_terms(page, knowledge=knowledge).terms
    (term,) = (term for term in terms if "mri" in term.key or "resonance" in term.key)
    assert (term.text, term.alias) == ("Magnetic resonance imaging", "MRI")
    assert [page.text_at(use.span) for use in term.alias_spans] == ["MRI", "MRI", "MRIs"]


def test_an_ordinary_word_is_not_taken_for_an_acronym(knowledge):
    page = paragraphs("The Common Agricultural Policy (CAP) pays farmers. Critics want a cap on payments.")
    (term,) = (term for term in find_terms(page, knowledge=knowledge).terms if term.alias)
    assert [page.text_at(use.span) for use in term.alias_spans] == ["CAP"]


@pytest.mark.parametrize(
    "text",
    [
        "La fotosíntesi és el procés pel qual les plantes fan sucre amb l'energia de la llum.",
        "Фотосинтез — це процес, за допомогою якого рослини створюють цукор.",
        "광합성은 식물이 빛을 이용하여 당을 만드는 과정이다.",
        "Yhteyttäminen tarkoittaa tapahtumaa, jossa kasvit valmistavat sokeria auringonvalon avulla.",
    ],
)
def test_an_unsupported_language_gets_a_notice_and_no_terms(knowledge, text):
    found = find_terms(paragraphs(text), knowledge=knowledge)
    assert (found.terms, found.highlights) == ((), ())
    assert found.language is None
    assert [notice.code for notice in found.notices] == ["unsupported-language"]


def test_a_term_in_a_line_of_capitals_has_the_key_that_it_has_on_any_other_page(knowledge):
    found = find_terms(paragraphs("THE ICE SHEETS OF THE ARCTIC"), knowledge=knowledge)
    assert {term.key for term in found.terms} & {"ice sheet", "ice sheets"} == {"ice sheet"}
    assert {mark.key for mark in found.highlights} <= {"ice sheet", "arctic", "ice sheet of the arctic"}


def test_a_heading_in_capitals_does_not_spell_the_term(knowledge):
    page = paragraphs("The ice sheets are melting, and old ice sheets crack.", title="MELTING OF ICE SHEETS")
    assert "ice sheets" in [term.text for term in find_terms(page, knowledge=knowledge).terms]


def test_the_same_word_scores_higher_where_it_is_the_subject(knowledge):
    page = paragraphs(
        "Bakers knead dough in a shop near the glacier.", "The glacier is ice, snow and meltwater."
    )
    (glacier,) = (term for term in find_terms(page, knowledge=knowledge).terms if term.key == "glacier")
    assert glacier.spans[1].score > glacier.spans[0].score


def test_a_term_comes_with_passages_from_other_articles(index):
    terms = {term.key: term for term in find_terms(PAGE, top=100, explain=True, knowledge=index).terms}
    assert terms["moraine"].passages[0].title == "Moraine"
    assert "Glacier" not in {passage.title for term in terms.values() for passage in term.passages}


@pytest.mark.parametrize("method", ["tf", "cti"])
def test_ngrams_are_ranked_where_there_is_no_noun_phrase(knowledge, method):
    page = paragraphs("They ran away quickly.")
    assert not find_terms(page, method=method, knowledge=knowledge).terms
    assert "quickly" in [
        t.text for t in find_terms(page, method=method, ngrams=True, knowledge=knowledge).terms
    ]


@settings(max_examples=200, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(DOCUMENTS, st.sampled_from(list(METHODS["terms"])), st.booleans())
def test_any_text_gives_spans_that_slice_back_and_the_same_answer_twice(index, document, method, ngrams):
    found = find_terms(document, method=method, ngrams=ngrams, knowledge=index)
    _read_page.cache_clear()
    assert found == find_terms(document, method=method, ngrams=ngrams, knowledge=index)
    for term in found.terms:
        assert 0 <= term.score <= 1
        assert all(letters(document.text_at(use.span)) == letters(term.text) for use in term.spans)
    assert all(document.text_at(mark.span) == mark.text for mark in found.highlights)


def letters(text):
    return ENGLISH.normal_form(text.lower()).replace(" ", "").replace("s", "")
