import pytest

from scripts.harness.sample_files import headings, paragraphs, read
from scripts.harness.support import ROOT
from skimlight.document.json_form import document_json
from skimlight.readers import tex
from tests.readers.pages import PAGES, expected_lines, lines_of

PROSE = "The tide rises twice a day along this coast, and the boats in the harbour rise with it."
OTHER = "Terns find their way over the open sea by the sun, and at night they steer by the stars."
BODY = f"<p>{PROSE}</p>" * 12


def page(body):
    return read(f"<title>Tides</title>{body}", "a.html")


@pytest.mark.parametrize("saved", PAGES, ids=lambda saved: saved.stem)
def test_reads_as_the_extension_does(saved):
    assert lines_of(document_json(read(saved.read_bytes(), saved.name))) == expected_lines(saved)


@pytest.mark.parametrize(
    ("attributes", "heading"),
    [
        ('id="navigation"', "Navigation"),
        ('id="related-species"', "Kin"),
        ('class="social-life"', "Social life"),
        ('id="cookies"', "Cookies"),
        ('id="comments" class="section"', "Comments"),
    ],
)
def test_a_section_may_be_about_what_sites_call_their_furniture(attributes, heading):
    document = page(f"<div><h2>Boats</h2>{BODY}</div><div {attributes}><h2>{heading}</h2><p>{OTHER}</div>")
    assert (headings(document)[-1], paragraphs(document)[-1]) == ((2, heading), OTHER)


@pytest.mark.parametrize(
    "furniture",
    [
        f'<div id="related"><h2>Related</h2><a href="/terns">{OTHER}</a></div>',
        f'<div id="sidebar"><h2>About us</h2><p>{OTHER}</div>',
        f'<div id="comments"><h3>Comments</h3><p>{OTHER}</div>',
        f'<div class="social-box"><p>{OTHER}</div>',
    ],
)
def test_furniture_goes_though_it_has_a_heading_or_a_sentence(furniture):
    assert set(paragraphs(page(f"<div><h2>Boats</h2>{BODY}</div>{furniture}"))) == {PROSE}


def test_a_heading_that_links_back_to_the_contents_stays():
    assert headings(page(f'{BODY}<h2><a class="toc-backref" href="#c">Boats</a></h2>{BODY}')) == [
        (2, "Boats")
    ]


@pytest.mark.parametrize("lead", [OTHER, f"{OTHER[:-1]} and the moon"])
def test_a_lead_outside_the_body_is_read_but_not_the_byline_or_what_is_above_the_title(lead):
    top = f"<header><div>{OTHER[::-1]}.</div><h1>Tides</h1><div>{lead}</div><div>By the editor</div></header>"
    document = page(f"{top}<div><article>{BODY * 2}</article></div>")
    assert (document.title, paragraphs(document)[:2]) == ("Tides", [lead, PROSE])


def test_a_last_section_outside_the_body_is_read():
    document = page(f"<div><h2>Boats</h2>{BODY}</div><div><h2>Terns</h2><p>{OTHER}</div>")
    assert headings(document) == [(2, "Boats"), (2, "Terns")]


@pytest.mark.parametrize(
    "folded",
    [
        'div class="mf-collapsible-content" hidden="until-found"',
        'section class="collapsible-block" hidden',
        'div hidden="until-found"',
    ],
)
def test_folded_sections_of_mobile_wikipedia_are_read(folded):
    heading = '<div class="mw-heading mw-heading2 mf-collapsible-heading"><h2>Terns</h2></div>'
    document = page(f"<main><p>{PROSE}</p><section>{heading}<{folded}><p>{OTHER}</p>")
    assert (headings(document), paragraphs(document)) == ([(2, "Terns")], [PROSE, OTHER])


def test_the_extension_knows_the_same_tex_symbols():
    script = (ROOT / "extension" / "content" / "reader" / "tex.js").read_text("utf-8")
    words = script.partition("SYMBOLS = tableOf(`")[2].partition("`")[0].split()
    assert dict(zip(words[::2], words[1::2], strict=True)) == tex._SYMBOLS
