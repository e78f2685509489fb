"""Mathematics in a PDF is kept as a formula, or leaves a hole."""

import pytest

from scripts.harness.sample_files import paragraphs, pdf_of, text_at
from skimlight.document import Span
from skimlight.readers.pdf.glyphs import repaired, tex_symbol
from tests.readers.test_pdf import FIRST, column, read

LEAD, REST = "The speed of the ice is then given by", "where the last term is the sliding."


@pytest.mark.parametrize(
    ("display", "mark"),
    [(text_at(140, 535, "u = 2 A h + b,") + text_at(280, 535, "(3)"), "…,"), ("140 530 80 12 re f\n", "…")],
    ids=["text", "a picture"],
)
def test_no_sentence_is_joined_over_a_displayed_formula(display, mark):
    drawn = "".join([*column(60, FIRST), text_at(60, 555, LEAD), display, text_at(60, 515, REST)])
    assert paragraphs(read(pdf_of(drawn)))[-2:] == [f"{LEAD} {mark}", f"… {REST}"]


def test_prose_full_of_mathematics_stays_and_its_formulas_are_marked():
    line = "Let x = (a, b) and y = (c, d) + (e, f) be given."
    document = read(pdf_of("".join([*column(60, FIRST), text_at(60, 500, line)])))
    assert paragraphs(document)[-1] == line
    marked = [document.text_at(Span(m.section, m.paragraph, m.start, m.end)) for m in document.emphasis]
    assert marked == ["x = (a, b)", "y = (c, d) + (e, f)"]


def test_a_stroke_over_a_sign_negates_it():
    drawn = "BT /Plain 10 Tf 60 700 Td [(We know that x 6) 530 (= y, and that 6=z holds.)] TJ ET"
    assert paragraphs(read(pdf_of(drawn))) == ["We know that x ≠ y, and that 6=z holds."]


def test_a_symbol_with_no_name_leaves_a_hole_and_the_words_beside_it():
    unknown = tex_symbol("ABCDEF+CMSY10", "#")
    assert repaired(f"the {unknown}1-norm of x{unknown}y, say") == "the … norm of …, say"
    assert tex_symbol("Times-Roman", "#") == "#"
