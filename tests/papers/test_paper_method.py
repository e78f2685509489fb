from collections import Counter

from scripts.harness.wiki import PAGE
from skimlight import summarise_sections
from skimlight.document import Document, Section
from skimlight.outline.summaries import _summariser

ICE = "The ice core holds air bubbles. An ice core is drilled in winter. The ice core records snowfall."
LAKE = "A glacial lake forms behind the moraine. The glacial lake may burst. No ice core is needed."


def phrases_of(document, knowledge, method="paper", **options):
    found = summarise_sections(document, method=method, knowledge=knowledge, **options).sections
    return [[phrase.text for phrase in section.phrases] for section in found]


def test_each_phrase_is_written_in_its_section_and_shown_once(knowledge):
    found = summarise_sections(PAGE, method="paper", knowledge=knowledge).sections
    for number, (section, end) in enumerate(zip(found, PAGE.subtree_ends(), strict=True)):
        assert section.phrases or not section.words
        scores = [phrase.score for phrase in section.phrases]
        assert scores == sorted(scores, reverse=True)
        for phrase in section.phrases:
            assert phrase.text in map(PAGE.text_at, phrase.spans)
            assert all(number <= span.section < end for span in phrase.spans)
    assert set(Counter(phrase.key for section in found for phrase in section.phrases).values()) == {1}


def test_a_phrase_belongs_to_the_section_that_uses_it_most(knowledge):
    lakes, cores = phrases_of(Document((Section((LAKE,), "One", 2), Section((ICE,), "Two", 2))), knowledge)
    assert (lakes[0], cores[0]) == ("glacial lake", "ice core")
    assert "ice core" not in lakes
    assert "core" not in cores


def test_a_section_with_nothing_of_its_own_still_gets_phrases(knowledge):
    first, second = phrases_of(Document((Section((ICE,), "One", 2), Section((ICE,), "Two", 2))), knowledge)
    assert first[0] == second[0] == "ice core"


def test_a_subsection_asked_for_alone_gets_the_same_phrases(index):
    whole = phrases_of(PAGE, index)[3]
    _summariser.cache_clear()
    assert phrases_of(PAGE, index, only=[3])[3] == whole


def test_the_published_method_shows_word_sets_that_nobody_wrote(index):
    found = summarise_sections(PAGE, method="word-sets", knowledge=index).sections
    assert any(not phrase.spans for section in found for phrase in section.phrases)
