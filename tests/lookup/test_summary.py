import pytest

from scripts.harness.wiki import article
from skimlight.indexes.dumps.plain_text import sections_of_text
from skimlight.knowledge.live.replies import parse_reply
from skimlight.languages.english.language import ENGLISH
from skimlight.lookup.summary import LONGEST_SUMMARY, is_list_of_senses, summary_of


@pytest.mark.parametrize(
    ("lead", "summary"),
    [
        ("Firn (/fɪərn/; German: Firn) is snow.", "Firn is snow."),
        ("Firn ( ; ) is snow () .", "Firn is snow."),
        ("Ada (AY-duh; 1815 – 1852) wrote.[1][note 2]", "Ada (1815 – 1852) wrote."),
        ("A unit (CPU) computes f(x) on (most) days.", "A unit (CPU) computes f(x) on (most) days."),
        ("An array a[0] holds 1.", "An array a[0] holds 1."),
        ("Area is A {\\displaystyle \\pi r^{2}} here.", "Area is A here."),
        ("Firn is old [[snow]] on [[Glacier|glacier]]s.", "Firn is old snow on glaciers."),
        ("An empty list is written [] in code.", "An empty list is written [] in code."),
        ("The sound [ʃ] is a fricative.", "The sound [ʃ] is a fricative."),
        ("The test [[ -f x ]] is true.", "The test [[ -f x ]] is true."),
        ('Ada ("", born 1971) is a poet. She wrote "" and more.', "Ada (born 1971) is a poet."),
        ("A unit, or formula_1, is a number. If formula_2 is odd, stop.", "A unit, or …, is a number."),
        ("Ice has these forms:", "Ice has these forms…"),
        ("It is a tag, such as <b>. It has kinds:", "It is a tag, such as <b>."),
    ],
)
def test_clutter_goes_and_content_stays(lead, summary):
    assert summary_of(article("T", lead), ENGLISH) == summary


def test_hatnotes_and_captions_are_skipped():
    found = article("T", "For other uses, see Ice (band).", "Ice on a lake", "Ice is frozen water.")
    assert summary_of(found, ENGLISH) == "Ice is frozen water."
    found = article("T", '"This is about the water. You may want the band."', "Ice is frozen water.")
    assert summary_of(found, ENGLISH) == "Ice is frozen water."
    assert summary_of(article("T", "This article is about ice."), ENGLISH) == "This article is about ice."


def test_a_long_lead_ends_at_a_sentence():
    sentence = "Dr. Snow of the U.S. Army measured the ice on the northern lake every single morning."
    assert summary_of(article("T", " ".join([sentence] * 9)), ENGLISH) == f"{sentence} {sentence}"


@pytest.mark.parametrize("lead", ["word " * 5000, "x" * 5000, "( " * 5000])
def test_an_endless_sentence_is_cut(lead):
    summary = summary_of(article("T", lead), ENGLISH)
    assert len(summary) <= LONGEST_SUMMARY
    assert summary.endswith("…")


def test_a_formula_in_a_live_extract_becomes_a_gap():
    extract = "Its area is \n  \n    \n      r\n    \n    {\\displaystyle r}\n  \n in all.\nMore."
    [page] = parse_reply({"query": {"pages": [{"ns": 0, "title": "T", "extract": extract}]}}).pages
    assert page.lead == ("Its area is … in all.", "More.")


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("Bank may refer to:", True),
        ("Bank can mean several things:", True),
        ("The word bank might mean", True),
        ("A bank can mean ruin for a farmer.", False),
        ("A bank is a firm that lends. Banks may be:", False),
    ],
)
def test_disambiguation_pages_are_known_by_their_opening(lead, expected):
    assert is_list_of_senses(article("Bank", lead), ENGLISH) == expected


@pytest.mark.parametrize(
    "lead",
    [
        "Bank can mean different things.",
        "The word bank has several meanings. Some are given below:",
        "A bank can be any of the following:",
        "Bank is the name of 12 villages:",
        "A bank can be:",
        "This title has been used for more than one book:",
    ],
)
def test_simple_english_lists_of_senses_are_known_too(lead):
    assert is_list_of_senses(article("Bank", lead), ENGLISH)


@pytest.mark.parametrize(
    "lead",
    [
        "A lens is a piece of glass that bends light and can be of two kinds:",
        "Homonyms are words that sound alike but have different meanings.",
        "Wood can be used for many things, such as chairs.",
    ],
)
def test_an_article_that_leads_into_a_list_is_no_list_of_senses(lead):
    assert not is_list_of_senses(article("T", lead), ENGLISH)


@pytest.mark.parametrize(
    ("lead", "summary"),
    [
        ("Ur is a lake. With an area of about, it is big. It is salty.", "Ur is a lake. It is salty."),
        ("Ur is a lake. It is about north of Ott. Its first warden was.", "Ur is a lake."),
        ("Ur is a lake in Ott, about east of the coast.", "Ur is a lake in Ott."),
        ("Ur is a lake. It is long and wide. It is approximately from Ott.", "Ur is a lake."),
        ("Ur is a lake. It can be up to deep and in width.", "Ur is a lake."),
        ("Ur is a lake with an area of about.", "Ur is a lake."),
        ("Ur is about north of Ott. It is a salt lake.", "It is a salt lake."),
        ("Ur, also known as, is a lake.", "Ur is a lake."),
        ("is a lake.", "Ur is a lake."),
        ("The, a salt lake, is in Ott.", "The Ur, a salt lake, is in Ott."),
        ("Ur is clay. It is what pots are made of.", "Ur is clay. It is what pots are made of."),
    ],
)
def test_whole_sentences_are_preferred_to_those_with_holes(lead, summary):
    assert summary_of(article("Ur (lake)", lead), ENGLISH) == summary


def test_a_hatnote_in_quotation_marks_is_skipped():
    found = article("T", '"For the ship, see Ice (ship)."', "Ice is frozen water.")
    assert summary_of(found, ENGLISH) == "Ice is frozen water."


def test_the_categories_that_end_a_plain_text_are_no_section():
    text = (
        "Ur is a lake.\n\nUses\nIt gives salt.\n\nSalt lakes\nLakes of the north of Ott that freeze in winter"
    )
    sections = sections_of_text(
        f"{text}\n[[Category:Lakes of the far north of the land]]", "Ur", ENGLISH.wiki
    )
    assert [section.paragraphs for section in sections] == [("Ur is a lake.",), ("It gives salt.",)]
