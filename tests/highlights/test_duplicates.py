from dataclasses import replace

import pytest

from scripts.harness.wiki import paragraphs
from skimlight.highlights.duplicates import in_best_forms
from tests.highlights.scores import marks, scored


def page_with(first, second):
    return paragraphs(
        f"The debate turned on {first}. Little was known of {first}, and many wrote about {first}.",
        f"Much was said about {second}. Few could ignore {second}, and the papers were full of {second}.",
    )


def merged(page, given, knowledge, **logits):
    analysis, evidence, chances = scored(page, given, knowledge, **logits)
    found = dict(zip(analysis.texts(evidence.usual), in_best_forms(analysis, evidence, chances), strict=True))
    return [round(float(found[text]), 2) for text in given]


@pytest.mark.parametrize(
    ("best", "other"),
    [
        ("Polar Ice Survey", "PIS"),
        ("Ranulf of Mercia", "Ranulf"),
        ("Louis Agassiz", "Agassiz"),
        ("Ranulf Agassiz", "Ranulf"),
        ("Louis Agassiz", "Senator Agassiz"),
        ("Hurricane Zelda", "Zelda"),
        ("Ranulf of Blundeville", "Blundeville"),
        ("Land Act of 1881", "Land Act"),
        ("catastrophism", "catastrophists"),
        ("Second Boer War", "Boer War"),
        ("shelve.unpickle", "unpickle"),
    ],
)
def test_the_best_form_takes_the_chance_of_either(knowledge, best, other):
    assert merged(page_with(best, other), {best: 0.2, other: 0.5}, knowledge) == [0.6, 0]


def test_a_surname_gives_way_even_to_an_unlikely_full_name(knowledge):
    page = page_with("Louis Agassiz", "Agassiz")
    assert merged(page, {"Louis Agassiz": 0.02, "Agassiz": 0.5}, knowledge) == [0.51, 0]


@pytest.mark.parametrize(("one", "other"), [("β-ridge", "beta ridges"), ("melt-water", "meltwater")])
def test_of_two_spellings_the_likelier_stays(knowledge, one, other):
    assert merged(page_with(one, other), {one: 0.2, other: 0.5}, knowledge) == [0, 0.6]


@pytest.mark.parametrize(
    ("first", "second"),
    [("West Virginia", "Virginia"), ("Michelangelo", "Caprese Michelangelo"), ("protein", "protease")],
)
def test_two_things_with_like_names_keep_their_own_chances(knowledge, first, second):
    assert merged(page_with(first, second), {first: 0.2, second: 0.5}, knowledge) == [0.2, 0.5]


def test_a_doubtful_run_of_capitals_gives_way_to_the_name_in_it(knowledge):
    given = {"Director Louis Agassiz": 0.1, "Agassiz": 0.5}
    assert merged(page_with(*given), given, knowledge) == [0, 0.55]


def test_a_vague_head_is_dropped_after_a_noun_but_not_after_an_adjective(knowledge):
    pairs = {("iterables", "iterable objects"): [0.6, 0], ("lymphatic", "lymphatic system"): [0.5, 0.2]}
    for (bare, longer), chances in pairs.items():
        assert merged(page_with(bare, longer), {bare: 0.5, longer: 0.2}, knowledge) == chances


def test_a_name_that_two_longer_ones_share_goes_to_the_likelier(knowledge):
    page = paragraphs("The First Boer War was short. The Second Boer War was not. Each Boer War was bitter.")
    given = {"First Boer War": 0.2, "Second Boer War": 0.3, "Boer War": 0.5}
    assert merged(page, given, knowledge) == [0.2, 0.65, 0]


def test_the_subject_of_a_page_never_gives_way_to_a_longer_name(knowledge):
    given = {"Second Boer War": 0.2, "Boer War": 0.5}
    assert merged(replace(page_with(*given), title="Boer War"), given, knowledge) == [0.2, 0.5]


def test_a_derived_word_that_the_page_defines_stays(knowledge):
    page = paragraphs(
        "Catastrophism had its day. A catastrophist is a geologist who believes in sudden floods."
    )
    assert merged(page, {"Catastrophism": 0.2, "catastrophist": 0.5}, knowledge, defines=9.0) == [0.2, 0.5]


def test_a_form_that_gave_way_is_not_marked_even_on_a_page_with_few_marks(knowledge):
    page = page_with("melt-water", "meltwater")
    analysis, evidence, chances = scored(page, {"melt-water": 0.2, "meltwater": 0.5}, knowledge)
    assert list(marks(analysis, evidence, in_best_forms(analysis, evidence, chances))) == ["meltwater"]


@pytest.mark.parametrize(("chance", "alone", "is_marked"), [(0.1, 1, False), (0.4, 1, True), (0.1, 4, True)])
def test_a_word_of_a_marked_term_must_be_likely_or_mostly_alone(knowledge, chance, alone, is_marked):
    page = paragraphs("Much was said about lunar landers. " * 3, "Few could ignore landers. " * alone)
    found = marks(*scored(page, {"lunar landers": 0.5, "landers": chance}, knowledge))
    assert ("landers" in found) == is_marked


@pytest.mark.parametrize(("short", "is_marked"), [("Curie", False), ("radium", True)])
def test_a_surname_is_not_marked_after_the_full_name(knowledge, short, is_marked):
    found = marks(*scored(page_with("Marie Curie", short), {"Marie Curie": 0.5, short: 0.2}, knowledge))
    assert ("Marie Curie" in found, short in found) == (True, is_marked)


def test_the_start_of_a_marked_name_is_not_marked_again(knowledge):
    given = {"Wake Forest University": 0.5, "Wake Forest": 0.4}
    assert list(marks(*scored(page_with(*given), given, knowledge))) == ["Wake Forest University"]
