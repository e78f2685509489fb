from dataclasses import replace

import pytest

from scripts.harness.wiki import PAGE, paragraphs
from skimlight import Emphasis, find_terms
from skimlight.document.json_form import parse_document
from skimlight.highlights.repeats import Said
from skimlight.terms.page_cache import page_of
from tests.accuracy.primer import PRIMER

BOOK = parse_document(PRIMER)


def marks_of(page, knowledge):
    return {mark.key: mark for mark in find_terms(page, knowledge=knowledge).highlights}


def term_of(page, key, knowledge):
    return next(term for term in find_terms(page, top=100, knowledge=knowledge).terms if term.key == key)


def test_the_study_list_is_the_highlighted_terms_best_first(knowledge):
    found = find_terms(BOOK, method="study", top=1000, knowledge=knowledge)
    assert len(found.highlights) >= 20
    assert sorted((t.key, t.score) for t in found.terms) == sorted((m.key, m.score) for m in found.highlights)
    assert [t.score for t in found.terms] == sorted((t.score for t in found.terms), reverse=True)


def test_highlights_come_in_order_never_overlap_and_depend_on_no_option(knowledge):
    marks = find_terms(BOOK, top=1, knowledge=knowledge).highlights
    assert marks == find_terms(BOOK, top=50, method="tf", knowledge=knowledge).highlights
    places = [(m.span.section, m.span.paragraph, edge) for m in marks for edge in (m.span.start, m.span.end)]
    assert places == sorted(places)


def test_a_term_is_marked_where_it_is_first_needed_and_explained_where_it_is_defined(knowledge):
    definition = "A drumlin is a long hill of clay shaped by moving ice."
    page = paragraphs("The road climbs over a drumlin and drops to the lake.", definition)
    mark = marks_of(page, knowledge)["drumlin"]
    assert mark.span.paragraph == 0
    assert page.text_at(mark.definition) == page.text_at(mark.sentence) == definition


def test_a_dull_text_scores_far_below_one_that_teaches(knowledge):
    dull = paragraphs("We had lunch in town, bought some cucumbers, and drove home before the evening news.")
    best = [max(mark.score for mark in marks_of(page, knowledge).values()) for page in (dull, PAGE)]
    assert best[0] < 0.25 < 0.4 < best[1]


def test_emphasis_lifts_its_own_words_whatever_the_offsets_around_them(knowledge):
    page = paragraphs("😀😀 Sailors watch the swell and the tide before they leave the harbour.")
    bold = replace(page, emphasis=(Emphasis(0, 0, 23, 28), Emphasis(0, 0, 900, 950), Emphasis(7, 7, 0, 5)))
    before, after = marks_of(page, knowledge), marks_of(bold, knowledge)
    assert after["swell"].score > before["swell"].score + 0.1
    assert after["tide"].score == before["tide"].score


@pytest.mark.parametrize(
    ("key", "texts", "quoted"),
    [
        (
            "creep",
            ["Soil slides slowly down a slope. We call this creep. Fences lean."],
            "Soil slides slowly down a slope. We call this creep.",
        ),
        ("graphite", ["Graphite, also known as plumbago, is a soft form of carbon."], None),
        ("scree", ["Below the cliff lies scree, a slope of loose stones that frost has broken off."], None),
        ("firn", ["Such snow turns into firn, that is, grains of ice that have lasted a summer."], None),
        ("discharge", ["The discharge of a river is the amount of water that passes in a second."], None),
        ("crevasse", ["Geologists call a deep crack that opens in moving ice a crevasse."], None),
        ("calving", ["Calving occurs when blocks of ice break from a glacier into the sea."], None),
        ("nunatak", ["Any peak that stands clear of the surrounding ice is a nunatak."], None),
        ("tarn", ["Tarn – a small lake in the hollow of a mountain"], None),
        (
            "esker",
            ["Esker", "A winding ridge of gravel left by meltwater.", "Kame", "A mound of sand left by ice."],
            "A winding ridge of gravel left by meltwater.",
        ),
    ],
)
def test_definitions_of_several_shapes(knowledge, key, texts, quoted):
    page = paragraphs(*texts)
    assert page.text_at(term_of(page, key, knowledge).definition) == (quoted or texts[0])


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("mutable history", "Mutable history is a powerful tool."),
        ("soil erosion", "Soil erosion is a serious problem for farmers."),
        ("drumlin", "The drumlin was the scene of a skirmish in 1798."),
        ("permafrost", "Permafrost is a topic of the next chapter."),
        ("polar desert", "In a polar desert, the air is too dry for snow."),
        ("moraine", "We ate our lunch on the moraine."),
    ],
)
def test_a_sentence_that_does_not_define_is_only_a_sentence(knowledge, key, text):
    term = term_of(paragraphs(text), key, knowledge)
    assert (term.definition, paragraphs(text).text_at(term.sentence)) == (None, text)


def test_the_definition_of_a_longer_term_is_not_that_of_its_part(knowledge):
    page = paragraphs(
        "Philosophy of science is a branch of learning that asks how knowledge is won.",
        "She teaches philosophy of science. He teaches philosophy.",
    )
    assert term_of(page, "philosophy of science", knowledge).definition
    assert term_of(page, "philosophy", knowledge).definition is None


def test_an_abstract_gets_a_few_marks_and_leaves_the_rest_to_the_body(knowledge):
    text = [paragraph for section in BOOK.sections for paragraph in section.paragraphs]
    only_there = "A nunatak is a peak that stands above the ice."
    paper = parse_document(
        {"sections": [{"kind": "abstract", "paragraphs": [*text, only_there]}, {"paragraphs": text}]}
    )
    marks = marks_of(paper, knowledge)
    assert marks["nunatak"].span.section == 0
    assert 4 <= sum(mark.span.section == 0 for mark in marks.values()) < len(marks) / 2


@pytest.mark.parametrize(
    ("better", "repeat"),
    [
        ("frost boil", "boil of frost"),
        ("cryoturbation", "cryoturbated"),
        ("pingo", "pingo and palsa"),
    ],
)
def test_a_term_that_says_a_better_one_again_is_not_marked(knowledge, better, repeat):
    page = paragraphs(
        f"This swelling of the ground is called {better}. In the north, {better} is common.",
        f"With {better}, roads crack. The cause of {better} is ice, and {better} grows in winter.",
        f"On the map, grey is {repeat}. Near the coast, it is all {repeat}. The rest is {repeat} too.",
    )
    found = find_terms(page, top=99, knowledge=knowledge)
    assert {better, repeat} <= {term.text for term in found.terms}
    assert {better, repeat} & {mark.term for mark in found.highlights} == {better}


def test_an_acronym_may_open_the_long_form_of_another(knowledge):
    page = paragraphs("Trains are timed by the GPS Relay Unit (GRU). The GRU sits on the roof.")
    assert term_of(page, "gps relay unit", knowledge).alias == "GRU"


def test_a_surname_with_its_particle_is_not_marked_after_the_whole_name(knowledge):
    page = paragraphs(
        "The ice was measured by a man called Horace de Saussure. Horace de Saussure was a geologist.",
        "Horace de Saussure climbed again in the spring. The guides trusted de Saussure.",
    )
    found = find_terms(page, top=99, knowledge=knowledge)
    assert [mark.term for mark in found.highlights if "Saussure" in mark.term] == ["Horace de Saussure"]


@pytest.mark.parametrize("opening", ["Louis Rodolphe Agassiz", 'Jean Louis "Lou" Agassiz'])
def test_a_page_on_a_person_explains_its_title_by_the_fuller_name_that_opens_it(knowledge, opening):
    first = f"{opening} (1807–1873) was a Swiss geologist who proposed that ice once covered Europe."
    page = replace(paragraphs(first, "A statue of Louis Agassiz fell in 1906."), title="Louis Agassiz")
    assert page.text_at(term_of(page, "louis agassiz", knowledge).definition) == first


def test_an_opening_on_part_of_the_title_does_not_define_the_whole(knowledge):
    first = "The Free State of Bavaria is a region in the south of Germany."
    page = replace(paragraphs(first, "Ice shaped the Geology of Bavaria."), title="Geology of Bavaria")
    assert term_of(page, "geology of bavaria", knowledge).definition is None


@pytest.mark.parametrize(
    ("more", "is_marked"), [("Then it ended.", True), ("Then the king of Velmar fled to Ostria.", False)]
)
def test_two_names_are_one_term_only_if_they_never_part(knowledge, more, is_marked):
    joined = "It was made by Velmar and Ostria. Few in Velmar and Ostria knew, but Velmar and Ostria grew."
    page = page_of(paragraphs(joined, more), knowledge)
    row = page.analysis.texts(page.evidence.usual).index("Velmar and Ostria")
    assert Said(page.analysis, page.evidence).admits(row, False) == is_marked
