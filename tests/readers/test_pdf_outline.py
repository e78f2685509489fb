"""A PDF with a usable outline is divided by it."""

from scripts.harness.sample_files import headings, paragraphs, pdf_of, text_at
from tests.readers.test_pdf import FIRST, SECOND, column, read

PAGES = [
    [text_at(60, 750, "How Glaciers Slide", 20), text_at(60, 720, "Snow and firn"), *column(60, FIRST, 695)],
    [
        *(text_at(60, 720, "Meltwater", 14, "Bold"), *column(60, SECOND, 695)),
        *(text_at(60, 520, "Example 1", 10, "Bold"), *column(60, FIRST, 500), *column(60, SECOND, 300)),
    ],
]


def entries(*marks):
    """Each mark is a title, a page, a height and its own marks."""
    title, page, top, *inner = marks[0]
    first = f"/First {entries(*inner)}" if inner else ""
    following = f"/Next {entries(*marks[1:])}" if marks[1:] else ""
    return f"<< /Title ({title}) /Dest [{1 + 2 * page} 0 R /XYZ 0 {top} 0] {first} {following} >>"


def outlined(*marks):
    return read(pdf_of(*map("".join, PAGES), catalog=f"/Outlines << /First {entries(*marks)} >>"))


def test_the_entries_are_the_headings_whatever_their_type():
    document = outlined(("Snow and firn", 1, 730, ("Meltwater", 2, 735), ("Sliding", 2, 315)))
    assert headings(document) == [(2, "Snow and firn"), (3, "Meltwater"), (3, "Sliding")]
    assert document.sections[-1].paragraphs == (SECOND,)
    assert "Example 1" in paragraphs(document)


def test_an_outline_of_file_names_is_ignored():
    document = outlined(("part-one.doc", 1, 792), ("part-two.doc", 2, 792))
    assert headings(document) == [(2, "Meltwater"), (3, "Example 1")]
