from dataclasses import replace
from itertools import accumulate

import numpy as np
import pytest

from scripts.harness.wiki import PAGE, paragraphs
from skimlight import Document, Section, summarise_sections
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.outline.key_sentences import key_sentences
from skimlight.outline.view import PageView
from skimlight.page.section_tree import section_tree
from skimlight.terms.page_cache import page_of
from skimlight.text.analysis import analyse
from tests.accuracy.primer import PRIMER

BOOK = parse_document(PRIMER)
NESTED = Document(
    (Section(heading="Everything"), *(Section(s.paragraphs, s.heading, 3) for s in BOOK.sections)), "Primer"
)
UNHEADED = paragraphs(*(text for section in BOOK.sections for text in section.paragraphs for _ in range(2)))


def chosen(page, knowledge, favourite=None):
    """Return each section's key sentences when the networks score all alike, but for one favourite."""
    view = PageView(page_of(page, knowledge))
    texts = [page.text_at(span) for span in view.page.analysis.sentence_spans(view.sentences.numbers)]
    logits = np.zeros(len(texts))
    if favourite:
        logits[texts.index(favourite)] = 1
    sentences = replace(view.sentences, features=view.sentences.features | {"expected": logits})
    return [[texts[row] for row in rows] for rows in key_sentences(sentences, logits, view.outline).chosen]


@pytest.mark.parametrize(
    ("favourite", "is_chosen"),
    [
        ("Steel exports grew in the spring.", True),
        ("Steel exports grew fastest in the markets of the U.S.", True),
        ("On the other hand, steel exports grew in the spring.", False),
        ("if steel exports grew in the spring.", False),
    ],
)
def test_the_best_sentence_is_chosen_only_if_it_stands_on_its_own(knowledge, favourite, is_chosen):
    other = "Wages rose because labour was scarce."
    assert chosen(paragraphs(other, favourite), knowledge, favourite) == [[favourite if is_chosen else other]]


def test_a_parent_leaves_a_subsection_its_only_sentence(knowledge):
    only = Section(("A glacier is a large mass of ice that moves slowly over land.",), "Glaciers", 3)
    other = Section(
        ("Postcards of the mill sold for a shilling. The tea room shuts on Mondays.",), "Shops", 3
    )
    [parent], [first], _ = chosen(
        Document((Section(heading="Ice"), only, other)), knowledge, *only.paragraphs
    )
    assert first in only.paragraphs and parent in other.paragraphs[0]


@pytest.mark.parametrize("page", [PAGE, NESTED])
def test_no_sentence_is_shown_twice_and_each_is_in_its_section(knowledge, page):
    found = summarise_sections(page, measures=False, knowledge=knowledge).sections
    shown = [span for section in found for span in section.sentences]
    assert len(shown) == len(set(shown))
    for number, (section, end) in enumerate(zip(found, page.subtree_ends(), strict=True)):
        assert list(section.sentences) == sorted(section.sentences)
        assert section.sentence in section.sentences or not section.sentences
        assert all(number <= span.section < end for span in section.sentences)
        assert section.sentence or not page.sections[number].paragraphs


def test_only_a_long_section_gets_three_sentences(knowledge):
    whole, *short = chosen(NESTED, knowledge)
    assert len(whole) == 3
    assert set(map(len, short)) == {1}


def test_a_skim_keeps_about_the_share_asked_for_and_always_the_key_sentences(knowledge):
    found = summarise_sections(BOOK, measures=False, knowledge=knowledge).sections
    skim = [sentence for section in found for sentence in section.skim]
    assert {s.span for s in skim if s.kept == 0} == {span for section in found for span in section.sentences}
    kept_words = sum(len(BOOK.text_at(sentence.span).split()) for sentence in skim)
    assert 0.4 < kept_words / sum(section.words for section in found) < 0.52


def test_a_long_page_with_no_headings_is_split_where_its_topic_changes(knowledge):
    [section] = summarise_sections(UNHEADED, measures=False, knowledge=knowledge).sections
    starts = [part.paragraph for part in section.parts]
    assert len(starts) > 2
    assert set(starts) <= set(accumulate((2 * len(s.paragraphs) for s in BOOK.sections), initial=0))
    assert sum(part.words for part in section.parts) == section.words
    for part, stop in zip(section.parts, [*starts[1:], len(UNHEADED.sections[0].paragraphs)], strict=True):
        assert part.paragraph <= part.sentence.paragraph < stop
        assert part.sentence != section.sentence
        assert all(p.text in map(UNHEADED.text_at, p.spans) for p in part.phrases)


def test_a_page_with_headings_has_no_parts(knowledge):
    assert not any(section.parts for section in summarise_sections(BOOK, knowledge=knowledge).sections)


@pytest.mark.parametrize("levels", [(1, 3), (2, 4)])
def test_parts_hold_only_their_own_paragraphs_and_none_is_empty(knowledge, levels):
    long = ("",) * 150 + UNHEADED.sections[0].paragraphs * 2
    volcano = ("A volcano erupts when magma rises. The volcano pours out lava.",)
    page = Document((Section(long, "Long", levels[0]), Section(volcano, "Short", levels[1])))
    parts = summarise_sections(page, measures=False, knowledge=knowledge).sections[0].parts
    assert len(parts) > 2
    assert all(part.sentence and part.sentence.section == 0 for part in parts)
    assert {span.section for part in parts for phrase in part.phrases for span in phrase.spans} == {0}


@pytest.mark.parametrize(
    ("title", "is_lead"),
    [
        ("Glacier", True),
        ("Glacier (landform)", True),
        ("Glacier Retreat and Sea Level", False),
        ("Rivers", False),
    ],
)
def test_an_opening_is_a_lead_only_if_it_names_its_title(title, is_lead):
    opening = "A glacier is a mass of ice that moves over land. " * 5
    page = Document((Section((opening,), level=1), Section((opening * 3,), "Flow", 2)), title)
    assert section_tree(analyse(page, ENGLISH)).in_lead.any() == is_lead


def test_after_a_lead_a_parent_keeps_to_its_own_introduction(knowledge):
    lead = Section(
        ("A glacier is a mass of ice that moves over land and carves valleys in rock. " * 3,), level=1
    )
    own = "Scientists gather their data in several ways."
    detail = "Satellites measure how the ice of a glacier moves over land and carves valleys in rock. "
    below = Section((detail + "A stake in the ice shows how fast a glacier moves. " * 12,), "Motion", 3)
    page = Document((lead, Section((own,), "Study", 2), below), "Glacier")
    assert chosen(page, knowledge, detail.strip())[1][0] == own


def test_sentences_with_holes_and_acknowledgements_are_not_in_the_outline(knowledge):
    broken = "A glacier is a body of ice whose depth is … and whose weight makes it flow."
    sections = (
        Section((f"{broken} Is that so?",), "Glaciers"),
        Section((broken,), "Depth"),
        Section(("We thank the Alpine Club for the use of its mountain hut.",), "Acknowledgements"),
    )
    page = Document((*BOOK.sections, *sections))
    glaciers, depth, thanks = summarise_sections(page, knowledge=knowledge).sections[-3:]
    assert broken not in [page.text_at(line.span) for line in glaciers.skim]
    assert glaciers.sentence is None or page.text_at(glaciers.sentence) != broken
    assert (depth.sentence, depth.skim, bool(depth.phrases)) == (None, (), True)
    assert (thanks.sentence, thanks.skim, thanks.phrases) == (None, (), ())
