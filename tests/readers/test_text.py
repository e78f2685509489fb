import re
import textwrap
import unicodedata

import pytest

from scripts.harness.sample_files import headings, page_of, paragraphs, read
from tests.readers import paper

PROSE = "The tide rises twice a day along this coast, and the boats in the harbour rise and fall with it."
ACCENTED = paper.as_text().replace("Survey 1 began", "The café’s “first” survey – ours – began")


def wrapped(text, width=70, **options):
    return "\n".join(textwrap.fill(line, width, **options) for line in text.split("\n"))


def hyphenated(text):
    return re.sub(r"\b(sub|melt|mid|Uninter|suffi)(?=glacial|water|summer|rupted|ciently)", "\\1-\n", text)


def test_a_paper_keeps_its_title_and_outline():
    document = read(paper.as_text())
    assert (document.title, paper.outline(document)) == (paper.TITLE, paper.EXPECTED)
    assert (document.sections[1].kind, document.pages) == ("abstract", ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_makes_no_difference(encoding):
    document = read(ACCENTED.encode(encoding))
    assert document == read(ACCENTED)
    assert "café’s “first” survey – ours" in paragraphs(document)[1]


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "wrapped": wrapped,
    "wrapped narrowly": lambda text: wrapped(text, 66, break_on_hyphens=False),
    "hyphenated": lambda text: hyphenated(wrapped(text)).replace("Melt-\n", "Melt"),
    "soft hyphens": lambda text: text.replace("subglacial", "sub\u00adglacial"),
    "ligatures": lambda text: text.replace("ffi", "ﬃ").replace("fl", "ﬂ"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "spaces on blank lines": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: textwrap.indent(wrapped(text), "    "),
    "terminal colours": lambda text: text.replace("ice", "\x1b[1;32mice\x1b[0m"),
    "no-break spaces": lambda text: text.replace(" the ", "\u00a0the  "),
}


@pytest.mark.parametrize("change", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(change):
    assert read(SAVED[change](ACCENTED), "NOTES.TXT") == read(ACCENTED)


def test_indents_part_paragraphs_where_there_are_no_blank_lines():
    text = "\n".join(textwrap.fill(PROSE, 56, initial_indent="  ") for _ in range(3))
    assert paragraphs(read(text)) == [PROSE] * 3


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("a photo-\ngraph", "a photograph"),
        ("a well-\nknown case", "a well-known case"),
        ("the Navier-\nStokes law", "the Navier-Stokes law"),
        ("a state-of-\nthe-art pump", "a state-of-the-art pump"),
        ("short-\nand long-term", "short- and long-term"),
        ("in 1914-\n1918", "in 1914-1918"),
        ("the glacio-\nfluvial sand", "the glaciofluvial sand"),
        ("a data-\nbase, or data-base", "a data-base, or data-base"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_if_the_word_has_one(broken, mended):
    assert paragraphs(read(f"We saw {broken}.")) == [f"We saw {mended}."]


def test_form_feeds_give_pages_and_running_heads_go():
    lines = wrapped(paper.as_text().replace("dawn", "dawn 🌅"), break_on_hyphens=False).split("\n")
    bodies = ["\n".join(lines[start : start + 37]) for start in range(0, len(lines), 37)]
    text = "\f".join(f"{paper.RUNNING_HEAD}\n\n{body}\n\n- {n} -\n" for n, body in enumerate(bodies, 1))
    document = read(text)
    assert paper.outline(document) == paper.outline(read(paper.as_text().replace("dawn", "dawn 🌅")))
    assert any(page.start for page in document.pages)
    for page in document.pages[1:]:
        units = document.sections[page.section].paragraphs[page.paragraph].encode("utf-16-le")
        first_words = units[2 * page.start :].decode("utf-16-le")[:15]
        assert first_words in bodies[page.number - 1].strip()[:60].replace("\n", " ")


def test_a_blank_page_still_counts():
    assert page_of(read(f"{PROSE}\f\fThe boats are gone."), "The boats are") == 3


def test_a_books_chapters_are_found_and_its_contents_and_licence_are_not():
    parts = [
        "Title: The Harbour\n\n*** START OF THE PROJECT GUTENBERG EBOOK THE HARBOUR ***",
        *("CONTENTS", "Chapter I. The Tide\nChapter II. The Boats"),
        *("PART ONE", "CHAPTER I.", "THE TIDE", PROSE, "[Illustration: A boat.]", '"NO!"', PROSE),
        *(
            "Chapter Two: The Boats",
            "Chapter 3 tells how the _oldest_ boat was lost.",
            "Sails and Oars",
            PROSE,
        ),
        *("III", PROSE, "*** END OF THE PROJECT GUTENBERG EBOOK THE HARBOUR ***", "Licence terms."),
    ]
    document = read("\n\n".join(parts))
    assert document.title == "The Harbour"
    assert headings(document) == [
        (2, "CONTENTS"),
        (2, "PART ONE"),
        (3, "CHAPTER I. THE TIDE"),
        (3, "Chapter Two: The Boats"),
        (4, "Sails and Oars"),
        (3, "III"),
    ]
    assert paragraphs(document) == [
        PROSE,
        '"NO!"',
        PROSE,
        "Chapter 3 tells how the oldest boat was lost.",
        PROSE,
        PROSE,
    ]


def test_underlined_headings():
    document = read(f"{PROSE}\n\nTides\n=====\n{PROSE}\n\nNeaps\n-----\n\n{PROSE}\n")
    assert (headings(document), paragraphs(document)) == ([(2, "Tides"), (3, "Neaps")], [PROSE] * 3)


def test_list_items_are_paragraphs():
    assert paragraphs(read("Take these:\n- a rope\n- an oar\n")) == ["Take these:", "a rope", "an oar"]


def test_a_chapter_about_references_is_not_a_reference_list():
    assert paragraphs(read(f"{PROSE}\n\nReferences\n\n{PROSE}")) == [PROSE, PROSE]


def test_a_text_of_one_short_line_is_still_a_text():
    assert paragraphs(read("Introduction")) == ["Introduction"]
