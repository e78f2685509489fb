import textwrap
from contextlib import closing

import pypdfium2
import pytest

from scripts.harness.sample_files import headings, page_of, paragraphs, pdf_of, text_at
from skimlight.readers.pdf.reader import read_pdf
from skimlight.readers.pdf.words import character_at, text_of
from tests.readers import paper
from tests.readers.producers import FOLDER, RECIPES

FIRST, SECOND = paper.SECTIONS[0][2][:2]


def read(data):
    return read_pdf(data, lambda done, total: None)


def column(x, text, top=700, width=55):
    lines = textwrap.wrap(text, width, break_on_hyphens=False)
    return [text_at(x, top - 12 * row, line) for row, line in enumerate(lines)]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("**/*.pdf")), ids=lambda path: path.stem)
def test_a_pages_text_is_its_characters_one_by_one(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        text = pdf[0].get_textpage()
        assert text_of(text.raw) == "".join(character_at(text.raw, i) for i in range(text.count_chars()))


@pytest.fixture(scope="module", params=RECIPES)
def typeset(request):
    data = (FOLDER / f"{request.param}.pdf").read_bytes()
    return data, read(data)


def test_a_typeset_paper_reads_exactly_as_it_was_written(typeset):
    """So with no authors, running heads, page numbers, footnote, table or references in it."""
    _, document = typeset
    found = [
        (level, heading.replace("ABSTRACT", "Abstract"), texts)
        for level, heading, texts in paper.outline(document)
    ]
    assert (document.title, found) == (paper.TITLE, paper.EXPECTED)


def test_every_paragraph_starts_on_the_page_where_it_is_printed(typeset):
    data, document = typeset
    printed = [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(data)]
    for number in range(1, 27):
        words = f"Survey {number} be"
        assert words in printed[page_of(document, words) - 1]
    assert any(page.start for page in document.pages)


def test_columns_are_found_when_the_file_draws_across_them():
    rows = zip(column(60, FIRST), [*column(320, SECOND), "", ""], strict=False)
    drawn = "".join(left + right for left, right in rows) + "".join(
        column(320, SECOND)[len(column(60, FIRST)) :]
    )
    assert " ".join(paragraphs(read(pdf_of(drawn)))) == f"{FIRST} {SECOND}"


def test_a_word_broken_over_a_page_is_mended():
    pages = (
        text_at(60, 100, "Under the ice, the water flows along a sub-"),
        text_at(60, 700, "glacial channel."),
    )
    document = read(pdf_of(*pages))
    assert paragraphs(document) == ["Under the ice, the water flows along a subglacial channel."]
    assert [page_of(document, words) for words in ("subglacial", "channel")] == [1, 2]


def test_line_numbers_and_a_stamp_up_the_margin_are_left_out():
    lines = column(72, f"{FIRST} {SECOND}")
    numbers = [text_at(55, 700 - 12 * row, row + 1) for row in range(len(lines))]
    stamp = "BT /Plain 20 Tf 0 1 -1 0 30 400 Tm (Preprint, not yet reviewed) Tj ET"
    assert " ".join(paragraphs(read(pdf_of("".join([*lines, *numbers, stamp]))))) == f"{FIRST} {SECOND}"


def test_a_page_turned_on_its_side_is_read():
    assert paragraphs(read(pdf_of("0 1 -1 0 750 0 cm\n" + "".join(column(60, FIRST))))) == [FIRST]


def test_an_abstract_beside_the_keywords():
    drawn = [
        text_at(60, 740, "Sliding Glaciers", 18),
        *(text_at(60, 700, "A R T I C L E  I N F O"), text_at(60, 682, "Keywords:"), text_at(60, 670, "ice")),
        *(text_at(220, 700, "A B S T R A C T"), *column(220, paper.ABSTRACT, 682, 70)),
        *(text_at(60, 600, "1. Introduction", 12, "Bold"), *column(60, FIRST, 580, 110)),
    ]
    document = read(pdf_of("".join(drawn)))
    assert (document.title, headings(document)) == (
        "Sliding Glaciers",
        [(2, "ABSTRACT"), (2, "1. Introduction")],
    )
    assert paragraphs(document) == [paper.ABSTRACT, FIRST]


def test_an_abstract_that_runs_in_and_roman_numbered_headings():
    drawn = [
        *(text_at(60, 740, "Sliding Glaciers", 18), text_at(60, 720, "First Author", 12)),
        *column(60, f"Abstract: {paper.ABSTRACT}", 690),
        *(text_at(120, 600, "I. INTRODUCTION"), *column(60, FIRST, 580)),
        *(
            text_at(120, 420, "II. METHODS"),
            text_at(60, 400, "A. Drilling", font="Bold"),
            *column(60, SECOND, 380),
        ),
    ]
    document = read(pdf_of("".join(drawn)))
    assert headings(document) == [
        (2, "Abstract"),
        (2, "I. INTRODUCTION"),
        (2, "II. METHODS"),
        (3, "A. Drilling"),
    ]
    assert paragraphs(document) == [paper.ABSTRACT, FIRST, SECOND]


def test_a_file_with_nothing_but_a_table_is_not_called_empty():
    cells = text_at(60, 700, "Basin") + text_at(200, 700, "120") + text_at(300, 700, "Granite")
    assert paragraphs(read(pdf_of(cells))) == ["Basin", "120", "Granite"]


def test_a_notice_stamped_on_every_page_is_left_out():
    texts = paper.SECTIONS[2][2]
    pages = ("".join(column(60, text)) + text_at(400, 664, "Downloaded from the library") for text in texts)
    assert " ".join(paragraphs(read(pdf_of(*pages)))) == " ".join(texts)


def test_running_heads_that_never_repeat_are_known_by_their_place():
    texts = paper.SECTIONS[4][2]
    heads = ("Ice", "Snow", "Firn", "Rock", "Till", "Silt", "Water")
    pages = (
        text_at(60, 750, head) + "".join(column(60, text)) for head, text in zip(heads, texts, strict=True)
    )
    assert " ".join(paragraphs(read(pdf_of(*pages)))) == " ".join(texts)
