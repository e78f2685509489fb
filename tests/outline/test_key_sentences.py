from itertools import accumulate

import numpy as np
import pytest

from scripts.harness.browser.texts import TIDES
from scripts.harness.wiki import PAGE, paragraphs
from skimlight import Document, Section, summarise_sections
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.outline.key_sentences import LEAST_CHANCE, key_sentences
from skimlight.outline.view import SentenceView
from skimlight.page.section_tree import section_tree
from skimlight.text.analysis import analyse
from tests.accuracy.primer import PRIMER

BOOK = parse_document(PRIMER)
TIDAL = Document(
    (Section(heading="The sea"), *(Section(tuple(texts), heading, 3) for heading, texts in TIDES.items())),
    "Tides",
)
UNHEADED = paragraphs(*(text for section in BOOK.sections for text in section.paragraphs for _ in range(2)))


def chosen(page, chances):
    """Return the rows that are chosen for the whole page, given each sentence's chance."""
    sentences = SentenceView(analyse(page, ENGLISH)).sentences
    chances = np.resize(chances, len(sentences.numbers))
    return key_sentences(sentences, chances, [slice(0, len(chances))])[0]


@pytest.mark.parametrize(
    ("favourite", "is_chosen"),
    [
        ("Steel exports grew in the spring.", True),
        ("Steel exports grew fastest in the markets of the U.S.", True),
        ("Steel exports grew in the spring (Figure 2).", True),
        ("Table 2 shows that steel exports grew in the spring.", True),
        ("A rise in steel exports indicates a strong economy.", True),
        ("if steel exports grew in the spring.", False),
        ("Did steel exports grow in the spring?", False),
        ("Steel was sold. Its main buyers were these three countries:", False),
        ("The main buyers of the steel were as follows.", False),
        ("The following countries bought most of the steel.", False),
        ("This is a list of the countries that bought steel.", False),
        ("Table 2 shows the steel exports of each year.", False),
        ("The steel exports of each year are shown in Figure 2.", False),
        ("Figure 2: Steel exports grew in the spring. The mills were running day and night.", False),
        ('"—" denotes a recording that did not chart or was not released.', False),
        ("Bold text indicates a year in which exports grew.", False),
    ],
)
def test_no_fragment_legend_caption_or_lead_in_is_chosen_however_likely(favourite, is_chosen):
    page = paragraphs("Wages rose because labour was scarce.", favourite)
    assert chosen(page, [0.5, 0.9, 0.9]) == [1 if is_chosen else 0]


def test_a_sentence_that_needs_the_one_before_it_stays_below_the_line(knowledge):
    text = "A glacier is a large mass of ice that moves slowly. The glacier's ice flows under its own weight."
    for opening, is_shown in (("", True), ("On the other hand, ", False)):
        page = Document((Section((opening + text,), "Glaciers"),), "Ice")
        span = summarise_sections(page, measures=False, knowledge=knowledge).sections[0].sentence
        assert (span is not None and span.start == 0) == is_shown


def test_below_the_line_a_section_has_no_key_sentence():
    page = paragraphs("Wages rose because labour was scarce.", "Steel exports grew in the spring.")
    assert chosen(page, [0.1, LEAST_CHANCE + 0.01]) == [1]
    assert chosen(page, [0.1, LEAST_CHANCE - 0.01]) == []


@pytest.mark.parametrize("page", [PAGE, TIDAL])
def test_no_sentence_is_shown_twice_and_each_is_in_its_own_section(knowledge, page):
    found = summarise_sections(page, measures=False, knowledge=knowledge).sections
    shown = [span for section in found for span in section.sentences]
    assert len(shown) == len(set(shown)) > 0
    for number, section in enumerate(found):
        assert list(section.sentences) == sorted(section.sentences)
        assert section.sentence in section.sentences or not section.sentences
        assert all(span.section == number for span in section.sentences)


def test_only_a_long_section_gets_three_sentences():
    assert len(chosen(UNHEADED, 0.9)) == 3
    assert len(chosen(Document(BOOK.sections[:1]), 0.9)) == 1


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
    assert all(span.paragraph < starts[1] for span in section.sentences)
    assert set(starts) <= set(accumulate((2 * len(s.paragraphs) for s in BOOK.sections), initial=0))
    assert sum(part.words for part in section.parts) == section.words
    for part, stop in zip(section.parts, [*starts[1:], len(UNHEADED.sections[0].paragraphs)], strict=True):
        assert all(part.paragraph <= span.paragraph < stop for span in part.sentences)
        assert not set(part.sentences) & set(section.sentences)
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
    assert {span.section for part in parts for span in part.sentences} == {0}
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
