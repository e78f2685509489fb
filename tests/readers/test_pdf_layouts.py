"""Layouts that can cost a PDF its words, its title or its outline."""

import pytest

from scripts.harness.sample_files import headings, paragraphs, pdf_of, text_at
from skimlight.readers.pdf.accents import Box, with_accents
from tests.readers.test_pdf import FIRST, SECOND, column, read

CLOSE = "The survey ended when the first snow of the winter closed the pass."


def page(*parts):
    return "".join(part if isinstance(part, str) else "".join(part) for part in parts)


def text_of(*pages):
    return " ".join(paragraphs(read(pdf_of(*pages))))


def test_numbers_that_hang_in_the_gutter_cost_the_other_column_nothing():
    entries = [
        text_at(306, 700 - 24 * row, row + 4, 8)
        + text_at(322, 700 - 24 * row, "Surveys of the northern ice, with maps and tables,", 8)
        + text_at(322, 688 - 24 * row, f"Polar Record, volume {row}, 1987", 8)
        for row in range(6)
    ]
    left = [*column(60, FIRST), text_at(60, 500, "FUNDING", 8, "Bold"), *column(60, CLOSE, 486)]
    document = read(pdf_of(page(left, text_at(60, 440, "REFERENCES", 10, "Bold"), entries)))
    assert [heading for _, heading in headings(document)] == ["FUNDING", "REFERENCES"]
    assert paragraphs(document) == [FIRST, CLOSE]


@pytest.mark.parametrize(
    "drawn",
    [
        r"[(The cafe) 390 (\302) -57 ( is shut.)] TJ",
        r"[(The caf) -55 (\302) 388 (e is shut.)] TJ",
        r"(The cafe is shut.) Tj 30 0 Td (\302) Tj",
    ],
    ids=["after its letter", "before it", "at the end of the line"],
)
def test_an_accent_goes_to_the_letter_that_it_is_drawn_over(drawn):
    assert text_of(f"BT /Plain 10 Tf 60 700 Td {drawn} ET") == "The café is shut."


@pytest.mark.parametrize(("minus_at", "changes"), [(6, {1: "±", 2: ""}), (12, {})], ids=["under", "beside"])
def test_a_plus_drawn_over_a_minus_is_one_sign(minus_at, changes):
    boxes = [Box(left, left + 5, 700, 710) for left in (0, 6, minus_at, 18)]
    assert with_accents("9+−2", boxes.__getitem__) == changes


@pytest.mark.parametrize("is_drawn_last", [False, True])
@pytest.mark.parametrize(("rest", "expected"), [("bout noon", "About noon"), ("glacier", "A glacier")])
def test_a_drop_cap_opens_its_paragraph(rest, expected, is_drawn_last):
    lines = [
        "the ice begins to melt, and the water runs and",
        "finds a way down to the bed of the valley, and",
    ]
    text = page(
        text_at(88, 700, f"{rest} is where we start our long story, since"),
        (text_at(88, 688 - 12 * row, line) for row, line in enumerate(lines)),
        text_at(60, 664, "there it lifts the ice, which slides the faster for it."),
    )
    cap = text_at(60, 676, "A", 38)
    (paragraph,) = paragraphs(read(pdf_of(text + cap if is_drawn_last else cap + text)))
    assert paragraph.startswith(f"{expected} is where we start our long story, since the ice")


def test_a_sentence_runs_on_past_a_long_caption_and_the_notes_under_both_columns():
    words = f"{FIRST} {SECOND}".replace(".", ",").replace("-", " ").lower()
    lines = [line.partition("(")[2].rpartition(")")[0] for line in column(0, words)][:15]
    first = page(
        (text_at(60, 160 - 12 * row, line) for row, line in enumerate(lines[:5])),
        (text_at(320, 160 - 12 * row, line) for row, line in enumerate(lines[5:10])),
        text_at(
            60,
            70,
            f"*{CLOSE} {CLOSE}",
            7,
        ),
    )
    second = page(
        text_at(60, 600, "Figure 1 The valley", 8, "Bold"),
        text_at(60, 590, "Stakes are shown as dots, and streams as lines.", 8),
        (text_at(60, 560 - 12 * row, line) for row, line in enumerate(lines[10:])),
    )
    assert paragraphs(read(pdf_of(first, second))) == [" ".join(lines)]


def test_a_quotation_at_the_foot_of_a_page_is_no_footnote():
    assert text_of(page(column(60, FIRST), text_at(70, 540, CLOSE, 9))) == f"{FIRST} {CLOSE}"


def test_a_sentence_full_of_figures_is_no_formula():
    figures = "Stakes 1204, 1377 and 1512 moved 14.25, 17.50 and 21.75 metres (2018-2023)."
    assert figures in text_of(page(column(60, FIRST), column(60, figures, 500)))


def test_a_loosely_justified_line_is_no_table():
    line = "Under the ice the water runs in a channel of its own making"
    words = "(hydrological) -1200 (measurements,) -2300 (notwithstanding) -1100 (interruptions)"
    loose = f"BT /Plain 10 Tf 60 676 Td [{words}] TJ ET\n"
    full = [text_at(60, y, line) for y in (700, 688, 664, 652)]
    assert "measurements, notwithstanding" in text_of(page(full, loose))


def test_a_chapters_opening_is_not_lost_with_its_contents():
    entries = (text_at(60, 680 - 24 * row, f"The stakes of the valley, part {row}") for row in range(6))
    assert CLOSE in text_of(
        page(text_at(60, 700, "Contents", 14, "Bold"), entries, text_at(60, 500, CLOSE)),
        page(text_at(60, 720, "Stakes", 14, "Bold"), column(60, FIRST)),
    )


SECTIONS = page(
    *(text_at(60, 620, "Snow and firn", 14, "Bold"), column(60, FIRST, 600)),
    *(text_at(60, 420, "Ice and water", 14, "Bold"), column(60, SECOND, 400)),
)
TITLE = "How Glaciers Slide"


@pytest.mark.parametrize(
    ("top", "title"),
    [
        ([(TITLE, 10, "Bold"), (CLOSE, 10, "Plain")], TITLE),
        ([(TITLE, 16, "Bold"), ("A. N. Author and B. Writer", 18, "Plain")], TITLE),
        ([("Polar Notes", 24, "Bold"), ("Vol. 12, No. 3", 10, "Plain"), (TITLE, 16, "Bold")], TITLE),
        ([("Journal of Polar Studies", 20, "Plain"), (TITLE, 16, "Plain")], TITLE),
        ([("Glaciers", 18, "Bold"), ("Survey office, post@survey.test", 16, "Bold")], "Glaciers"),
        ([], ""),
    ],
    ids=["smaller than the headings", "authors", "masthead", "journal", "one word", "none"],
)
def test_the_title_is_not_just_the_largest_text(top, title):
    lines = (text_at(60, 750 - 36 * row, *line) for row, line in enumerate(top))
    document = read(pdf_of(page(lines, SECTIONS)))
    assert (document.title, headings(document)) == (title, [(2, "Snow and firn"), (2, "Ice and water")])


@pytest.mark.parametrize("size", [12, 14])
def test_a_charts_text_is_no_heading(size):
    chart = page(
        text_at(140, 700, "Speed of the ice by month", size, "Bold"),
        (text_at(70, 680 - 25 * row, 40 - 10 * row) for row in range(4)),
        text_at(160, 570, "Month of survey", size, "Bold"),
        text_at(60, 540, "Figure 1: Speeds."),
        text_at(60, 500, CLOSE),
    )
    document = read(pdf_of(text_at(60, 740, TITLE, 20) + SECTIONS, chart))
    assert headings(document) == [(2, "Snow and firn"), (2, "Ice and water")]


@pytest.mark.parametrize(
    ("rest", "picture", "expected"),
    [
        ("laciers are", "60 675 24 33 re f", "Glaciers are"),
        ("he ice is", "60 675 24 33 re f", "[T]he ice is"),
        ("LACIERS are", "60 675 24 33 re f", "GLACIERS are"),
        ("laciers are", "60 300 24 33 re f", "laciers are"),
    ],
    ids=["one letter fits", "several do", "in capitals", "the picture is elsewhere"],
)
def test_a_drop_cap_that_is_a_picture_is_worked_out_from_its_word(rest, picture, expected):
    text = page(
        f"{picture}\n",
        text_at(88, 700, f"{rest} where we start our long story, since in June"),
        text_at(88, 688, "the ice begins to melt, and the water runs and"),
        text_at(88, 676, "finds a way down to the bed of the valley, and"),
        text_at(60, 664, "there it lifts the ice, which slides the faster for it."),
    )
    assert text_of(text).startswith(f"{expected} where we start our long story, since in June the ice")


def test_a_power_stays_raised_and_a_note_mark_goes():
    def up(figures):
        return f"/Plain 7 Tf 4 Ts ({figures}) Tj /Plain 10 Tf 0 Ts"

    drawn = (
        f"(It lost 10) Tj {up(6)} ( m) Tj {up(3)} ( of ice, or 10) Tj {up(-2)} ( of the whole) Tj {up(12)}"
    )
    expected = "It lost 10⁶ m³ of ice, or 10⁻² of the whole in 1987."
    assert text_of(f"BT /Plain 10 Tf 60 700 Td {drawn} ( in 1987.) Tj ET") == expected


def test_a_loose_line_in_an_indented_abstract_is_kept():
    loose = "".join(
        text_at(80 + 75 * place, 688, word) for place, word in enumerate(("bed", "of", "ice", "and"))
    )
    above, below = "Under the ice the water runs in a channel that cuts the", "rock, until the winter comes."
    text = text_of(page(text_at(80, 700, above), loose, text_at(80, 676, below), column(60, FIRST, 640, 62)))
    assert f"{above} bed of ice and {below}" in text


@pytest.mark.parametrize("x", [150, 400], ids=["under the text", "beside it"])
def test_a_figures_labels_cost_the_lines_at_their_height_nothing(x):
    labels = [text_at(x, 699 - 17 * row, 200 * row, 8) for row in range(4)]
    drawn = page(column(60, FIRST), column(60, SECOND, 500), labels)
    assert text_of(drawn) == f"{FIRST} {SECOND}"


def test_an_author_above_the_right_column_is_no_heading():
    def author(x, name):
        return text_at(x, 720, name, 12, "Bold") + text_at(x, 706, "Department of Polar Studies", 12)

    drawn = page(
        *(text_at(200, 750, TITLE, 16, "Bold"), author(100, "Ann Author"), author(340, "Bob Writer")),
        *(text_at(140, 660, "Abstract", 12, "Bold"), column(60, FIRST, 640)),
        *(text_at(60, 480, "1 Introduction", 12, "Bold"), column(60, SECOND, 460), column(320, FIRST, 660)),
    )
    document = read(pdf_of(drawn))
    assert headings(document) == [(2, "Abstract"), (2, "1 Introduction")]
    assert "Polar Studies" not in " ".join(paragraphs(document))


def test_a_slides_short_points_side_by_side_are_read_by_column():
    points = [("Ice", "Water"), ("Slow", "Fast"), ("Carves", "Sorts")]
    slide = text_at(40, 350, "Agents", 20) + text_at(
        40, 320, "Two agents shape most of the valleys that we see."
    )
    for row, (left, right) in enumerate(points):
        slide += text_at(40, 280 - 30 * row, left) + text_at(160, 280 - 30 * row, right)
    deck = pdf_of(text_at(40, 200, "Valleys", 30), slide, text_at(40, 350, "The end", 20))
    document = read(deck.replace(b"[0 0 612 792]", b"[0 0 612 392]"))
    assert paragraphs(document)[1:] == ["Ice", "Slow", "Carves", "Water", "Fast", "Sorts"]
