from dataclasses import replace

from scripts.harness.wiki import paragraphs
from skimlight import Emphasis, find_terms
from skimlight.document.json_form import parse_document
from tests.accuracy.primer import PRIMER
from tests.highlights.scores import marks, scored

BOOK = parse_document(PRIMER)


def marks_of(page, knowledge):
    return {mark.key: mark for mark in find_terms(page, knowledge=knowledge).highlights}


def test_the_study_list_is_the_highlighted_terms_best_first(knowledge):
    found = find_terms(BOOK, method="study", top=1000, knowledge=knowledge)
    assert len(found.highlights) >= 20
    assert sorted((t.key, t.score) for t in found.terms) == sorted((m.key, m.score) for m in found.highlights)
    assert [t.score for t in found.terms] == sorted((t.score for t in found.terms), reverse=True)


def test_highlights_come_in_order_never_overlap_and_depend_on_no_option(knowledge):
    found = find_terms(BOOK, top=1, knowledge=knowledge).highlights
    assert found == find_terms(BOOK, top=50, method="tf", knowledge=knowledge).highlights
    places = [(m.span.section, m.span.paragraph, edge) for m in found for edge in (m.span.start, m.span.end)]
    assert places == sorted(places)


def test_a_term_is_marked_where_it_is_first_needed(knowledge):
    page = paragraphs(
        "The road climbs over a drumlin and drops to the lake.",
        "A drumlin is a long hill of clay shaped by moving ice.",
    )
    assert marks(*scored(page, {"drumlin": 0.5}, knowledge))["drumlin"].paragraph == 0


def test_a_highlight_quotes_the_page_as_its_term_does(knowledge):
    found = find_terms(BOOK, method="study", top=1000, knowledge=knowledge)
    quoted = {mark.key: (mark.definition, mark.sentence) for mark in found.highlights}
    assert quoted == {term.key: (term.definition, term.sentence) for term in found.terms}
    assert any(definition for definition, _ in quoted.values())


def test_emphasis_lifts_its_own_words_whatever_the_offsets_around_them(knowledge):
    page = paragraphs("😀😀 Sailors watch the swell and the tide before they leave the harbour.")
    bold = replace(page, emphasis=(Emphasis(0, 0, 23, 28), Emphasis(0, 0, 900, 950), Emphasis(7, 7, 0, 5)))
    before, after = marks_of(page, knowledge), marks_of(bold, knowledge)
    assert after["swell"].score > before["swell"].score
    assert after["tide"].score == before["tide"].score


def test_an_abstract_gets_a_few_marks_and_leaves_the_rest_to_the_body(knowledge):
    text = [paragraph for section in BOOK.sections for paragraph in section.paragraphs]
    only_there = "A nunatak is a peak that stands above the ice."
    paper = parse_document(
        {"sections": [{"kind": "abstract", "paragraphs": [*text, only_there]}, {"paragraphs": text}]}
    )
    found = marks(*scored(paper, {"nunatak": 0.1}, knowledge, others=0.5))
    assert found["nunatak"].section == 0
    assert 4 <= sum(span.section == 0 for span in found.values()) < len(found) / 2


def test_a_lead_keeps_the_best_marks_and_leaves_the_rest_to_the_body(knowledge):
    text = [paragraph for section in BOOK.sections for paragraph in section.paragraphs]
    lead = {"level": 1, "paragraphs": ["Ice ages are cold times.", *text]}
    article = parse_document({"title": "Ice ages", "sections": [lead, *[{"paragraphs": text}] * 3]})
    found = marks(*scored(article, {}, knowledge, others=0.5))
    assert 10 <= sum(span.section == 0 for span in found.values()) < len(found) / 2


def test_a_title_with_no_sections_has_no_highlights(knowledge):
    assert find_terms({"title": "Glacier moraine", "sections": []}, knowledge=knowledge).highlights == ()
