import pytest

from harness.wiki import article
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
        ("It is a tag, such as <b>. It has kinds:", "It is a tag, such as <b>."),
    ],
)
def test_clutter_goes_and_content_stays(lead, summary):
    assert summary_of(article("T", lead), ENGLISH) == summary


def test_hatnotes_and_captions_are_skipped():
    found = article("T", "For other uses, see Ice (band).", "Ice on a lake", "Ice is frozen water.")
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
