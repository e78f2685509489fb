import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scripts.harness.wiki import ARTICLES, PAGE, paragraphs
from skimlight import summarise_sections
from skimlight.document import Document, Section
from skimlight.languages.english.language import ENGLISH
from skimlight.methods import METHODS
from skimlight.outline.summaries import _summariser
from skimlight.papers.phrases.corpus import target_of
from skimlight.papers.phrases.word_sets import WordSetMethod
from skimlight.terms.page_cache import page_of
from tests.strategies import DOCUMENTS


def texts(section):
    return [phrase.text for phrase in section.phrases]


def test_phrases_occur_in_their_section_and_repeat_nothing(knowledge):
    found = summarise_sections(PAGE, knowledge=knowledge).sections
    for number, (section, end) in enumerate(zip(found, PAGE.subtree_ends(), strict=True)):
        words = [set(ENGLISH.normal_form(text).split()) for text in texts(section)]
        assert all(not a <= b and not b <= a for a, b in combinations(words, 2))
        title, heading = (set(ENGLISH.normal_form(text).split()) for text in (PAGE.title, section.heading))
        assert all(own - title and own != heading for own in words)
        for phrase in section.phrases:
            assert set(phrase.measures) == {"phraseness", "coverage", "uniqueness", "potentialness"}
            assert phrase.text in [PAGE.text_at(span) for span in phrase.spans]
            assert all(number <= span.section < end for span in phrase.spans)
    assert found[5].phrases


@pytest.mark.parametrize("heading", ["Ionic bonds", "Ionic-bond"])
def test_a_term_is_not_listed_under_its_own_name(knowledge, heading):
    text = (
        "An ionic bond is a chemical bond in which one atom gives an electron to another. "
        "A covalent bond is a chemical bond in which two atoms share electrons. "
        "An ionic bond holds salt together, and a covalent bond holds water together."
    )
    page = Document((Section((text,), heading),), "Chemistry")
    listed = texts(summarise_sections(page, knowledge=knowledge).sections[0])
    assert listed and "ionic bond" not in listed


def test_a_heading_with_only_subsections_covers_them_and_an_empty_one_gets_nothing(knowledge):
    found = summarise_sections(PAGE, knowledge=knowledge).sections
    assert {span.section for phrase in found[2].phrases for span in phrase.spans} == {3, 4}
    assert found[2].words == found[3].words + found[4].words
    assert (found[6].phrases, found[6].sentence, found[6].words) == ((), None, 0)


def test_a_subsection_asked_for_alone_gets_the_same_summary(index):
    whole = summarise_sections(PAGE, knowledge=index).sections[3]
    _summariser.cache_clear()
    assert summarise_sections(PAGE, only=[3], knowledge=index).sections[3] == whole


@pytest.mark.parametrize(
    "page",
    [
        paragraphs("Magma feeds volcanoes."),
        paragraphs("Rye flour", "Sea salt", "Fresh yeast", title="Unheard of"),
    ],
)
@pytest.mark.parametrize("method", METHODS["sections"])
def test_one_sentence_and_a_list(knowledge, page, method):
    assert summarise_sections(page, method=method, knowledge=knowledge).sections[0].phrases


def test_empty_words_are_never_phrases(knowledge):
    page = paragraphs("In September the effects were large. A number of effects followed from the volcano.")
    listed = texts(summarise_sections(page, knowledge=knowledge).sections[0])
    assert listed and not {"September", "effects", "number", "number of effects"} & set(listed)


def test_a_phrases_measures_do_not_depend_on_another_sections_heading(knowledge):
    def measures(heading):
        battle = Section(("In winter the Red Army attacked. Then the Red Army crossed the river.",), "Battle")
        page = Document((Section(("Soldiers marched through mud.",), heading), battle))
        phrases = summarise_sections(page, knowledge=knowledge).sections[1].phrases
        return {phrase.text: phrase.measures["uniqueness"] for phrase in phrases}["Red Army"]

    assert measures("Red Army") == measures("Troops") > 0


def test_the_measures_agree_with_plain_counting(index):
    method = WordSetMethod(page_of(PAGE, index))
    target = target_of(method.corpus, 5)
    pool = index.without("Glacier").containing("Glacier", 60)
    assert ARTICLES[0] not in pool
    documents = [
        " ".join(PAGE.sections[5].paragraphs),
        *(" ".join(pool[row].paragraphs) for row in target.related),
    ]
    sentences = [
        [ENGLISH.normal_form(sentence).split() for sentence in text.split(".")] for text in documents
    ]
    sections = [ENGLISH.normal_form(" ".join(s.paragraphs)).split() for s in PAGE.sections if s.paragraphs]
    found, n = method.candidates(target), len(target.related)
    assert n > 1
    for text, (phraseness, coverage, uniqueness, _) in zip(found.texts, found.measures, strict=True):
        words = ENGLISH.normal_form(text).split()
        counts = [[sum(s.count(word) for s in own) for word in words] for own in sentences]
        together = [sum(set(words) <= set(s) for s in own) for own in sentences]
        assert coverage == pytest.approx(np.mean([all(row) for row in counts]))
        assert phraseness == pytest.approx(
            sum((n - i) / n * f / math.prod(counts[i]) for i, f in enumerate(together) if f)
        )
        assert uniqueness == pytest.approx(np.mean([plain_uniqueness(word, sections) for word in words]))


def plain_uniqueness(word, sections):
    *others, own = (section.count(word) for section in sections)
    holders = np.count_nonzero([*others, own])
    return math.log(len(sections) / max(holders, 1) * max(own, 0.5) / (sum(others) + 1))


@settings(max_examples=100, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(DOCUMENTS, st.sampled_from(list(METHODS["sections"])))
def test_any_text_gives_one_entry_a_section_and_the_same_answer_twice(index, document, method):
    found = summarise_sections(document, method=method, knowledge=index)
    _summariser.cache_clear()
    assert found == summarise_sections(document, method=method, knowledge=index)
    assert [section.heading for section in found.sections] == [
        section.heading for section in document.sections
    ]
    for phrase in (phrase for section in found.sections for phrase in section.phrases):
        assert 0 <= phrase.score <= 1
        assert all(map(math.isfinite, phrase.measures.values()))


def test_an_unsupported_language_keeps_its_outline():
    page = Document(
        (Section(("Växten gör socker av ljus och vatten, och det är därför den är grön.",), "Översikt"),)
    )
    found = summarise_sections(page)
    assert [(section.heading, section.phrases) for section in found.sections] == [("Översikt", ())]
    assert found.notices[0].code == "unsupported-language"


def test_measures_can_be_left_out_and_change_nothing_else(index):
    full, quick = (summarise_sections(PAGE, measures=m, knowledge=index).sections for m in (True, False))
    assert list(map(texts, quick)) == list(map(texts, full))
    assert {len(phrase.measures) for section in quick for phrase in section.phrases} == {0}
