import json

import numpy as np
import pytest
from click.testing import CliRunner

from scripts.harness.wordnet import store_dictionary
from skimlight import look_up
from skimlight.cli.root import skimlight
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.lookup.grounds import CLOSE_RIVAL, LEAST_CHANCE
from skimlight.runtime.settings import change_settings, settings_path
from skimlight.web.app import create_app
from tests.accuracy.encyclopedias import BUILDER, encyclopedia


@pytest.fixture
def wider(tmp_path_factory):
    return encyclopedia("en", tmp_path_factory)


@pytest.fixture
def card(wider):
    def shown(term, context="", **fields):
        results = look_up(term, context=context, knowledge=wider, **fields).results
        assert not any(result.fits for result in results[1:])
        return results[0].title if results and results[0].fits else None

    return shown


@pytest.mark.parametrize(
    ("term", "context", "title"),
    [
        ("Curie's", "Marie was born in Warsaw. Curie's work on radium changed physics.", "Marie Curie"),
        ("Kinks", "That year the Kinks recorded an album of rock songs.", "The Kinks"),
        ("F#", "The program is written in F# and compiled.", "F Sharp (programming language)"),
        (".NET", "The software needs .NET to run its programs.", ".NET Framework"),
        ("pacifists", "Many pacifists refused to fight in the war.", "Pacifism"),
        ("Dame Marie Curie", "Dame Marie Curie studied radium.", "Marie Curie"),
        ("Great Frost", "Rivers froze in the winter of the Great Frost of 1740.", "Great Frost (Ireland)"),
        ("Stubb", "People go to market in Stubb by the river.", "Stubb"),
        ("NZ", "The islands of NZ form one country.", "New Zealand"),
        ("Aotearoa", "The islands of Aotearoa form one country.", "New Zealand"),
        ("Tucson", "She moved to Tucson, a city in the desert.", "Tucson, Arizona"),
        ("Harbour Cup", "She won the Harbour Cup, a tennis tournament, in 1984.", "1984 Harbour Cup"),
        ("Great Drowning", "The river rose in the Great Drowning, a flood.", "1902 Kell flood"),
        ("Kell flood", "The river rose in the Kell flood of 1902.", "1902 Kell flood"),
        ("Ostrian", "The herders of the hills speak Ostrian as their language.", "Ostrian language"),
        ("Nora Quill", "The songs on the album Nora Quill topped the charts.", "Nora Quill (album)"),
    ],
)
def test_a_name_as_people_write_it_reaches_the_scorer(card, favour, term, context, title):
    favour(title)
    assert card(term, context) == title


@pytest.mark.parametrize(("margin", "fits"), [(0.01, True), (-0.01, False)])
def test_one_line_decides_for_articles_and_senses(wider, favour, margin, fits):
    favour("Constructor", LEAST_CHANCE + margin)
    store_dictionary([("constructor", "noun", BUILDER)])
    found = look_up("constructor", context="The bridge needs a constructor.", knowledge=wider)
    assert (found.results[0].match, found.results[0].fits, found.dictionary[0].fits) == ("exact", fits, fits)


@pytest.mark.parametrize(("margin", "fits"), [(-0.01, True), (0.01, False)])
def test_senses_about_equally_likely_are_only_listed(wider, monkeypatch, margin, fits):
    pair = [0.8, 0.8 * CLOSE_RIVAL + margin]
    monkeypatch.setattr("skimlight.lookup.grounds.chances", lambda _columns: np.array(pair * 2))
    store_dictionary([("crane", "noun", "a bird"), ("crane", "noun", "a machine")])
    found = look_up("crane", context="A crane stood there.", knowledge=wider)
    assert [one.fits for one in found.dictionary] == [fits, False]


@pytest.mark.parametrize(
    ("term", "title"),
    [("Stubbs", "Stubb"), ("Velmar", "Siege of Velmar"), ("Harbour Cup", "1984 Harbour Cup")],
)
def test_a_name_that_only_resembles_a_title_is_a_choice(wider, favour, term, title):
    favour(title)
    first = look_up(term, context=f"They spoke about {term} all day.", knowledge=wider).results[0]
    assert (first.title, first.fits) == (title, False)


def test_a_place_is_not_the_event_there_that_the_page_also_names(wider, favour):
    favour("Siege of Velmar")
    context = "The Siege of Velmar ended in May. Velmar was rebuilt."
    first = look_up("Velmar", context=context, knowledge=wider).results[0]
    assert (first.title, first.fits) == ("Siege of Velmar", False)


@pytest.mark.parametrize(
    "page",
    [
        {"context": "Start the Constructor from its menu."},
        {"context": "Constructor runs on every host.", "terms": ["Constructor", "host"]},
    ],
)
def test_a_capitalised_name_is_never_a_common_noun(wider, favour, page):
    favour("Constructor")
    store_dictionary([("constructor", "noun", BUILDER)])
    found = look_up("Constructor", knowledge=wider, **page)
    assert (found.results[0].fits, found.dictionary) == (False, ())


def test_a_common_noun_is_never_a_film(card, favour):
    favour("Harvest")
    assert card("harvest", "The farmers bring in the harvest.") is None
    assert card("Harvest", "The farmers watched Harvest.") == "Harvest"


def test_a_capital_that_only_opens_a_sentence_makes_no_name(card, favour):
    favour("Crane")
    assert card("Cranes", "Cranes nest in marshes.", terms=["cranes"]) == "Crane"


@pytest.mark.parametrize(("term", "is_surname"), [("Marie", False), ("Curie", True)])
def test_part_of_a_name_is_only_a_choice_unless_the_page_names_the_bearer(wider, favour, term, is_surname):
    favour("Marie Curie")
    for terms, fits in ([], False), (["Marie Curie"], is_surname):
        first = look_up(term, context=f"Radium made {term} ill.", terms=terms, knowledge=wider).results[0]
        assert (first.title, first.fits) == ("Marie Curie", fits)


def test_with_no_article_the_head_words_is_offered_as_such(wider, favour):
    favour("Pacifism")
    found = look_up("pacifist groups", context="Many pacifist groups opposed the war.", knowledge=wider)
    assert (found.results[0].title, found.results[0].match, found.results[0].fits) == (
        "Pacifism",
        "head",
        False,
    )
    assert [notice.code for notice in found.notices] == ["not-found"]


@pytest.mark.parametrize(
    ("term", "page", "title"),
    [
        ("mercury", {"link": "Mercury_(planet)#Orbit"}, "Mercury (planet)"),
        ("mercury", {"link": "Mercury (mythology)"}, None),
        ("mercury", {"link": "Mercury"}, None),
        ("mercury", {"exclude": "Mercury (planet)"}, "Mercury (planet)"),
        ("mercury", {"exclude": "Mercury (mythology)"}, None),
        ("the liquid", {"link": "magma"}, "Magma"),
        ("the liquid", {"link": "Magma", "exclude": "Magma"}, "Magma"),
        ("Red Dwarf", {"link": "Red Dwarf"}, None),
        ("lakes", {"link": "Category:Lakes"}, None),
    ],
)
def test_the_pages_own_links_decide(card, term, page, title):
    assert card(term, "The thermometer spilled toxic liquid mercury.", **page) == title


def test_a_search_hit_must_be_related(wider):
    def hits(context):
        return [result.title for result in look_up("dough", context=context, knowledge=wider).results]

    assert hits("Bake the dough of flour and yeast into a loaf.") == ["Bread"]
    assert hits("The gangster wanted his dough back before the police came.") == []


def test_the_route_and_the_command_take_the_page_and_give_the_credit(wider, monkeypatch):
    monkeypatch.setattr("skimlight.knowledge.store.open_knowledge", lambda: wider)
    body = {"term": "rock", "subject": "Volcanoes", "terms": ["lava", "ash"], "link": "Magma"}
    flags = ["--subject", "Volcanoes", "--with-term", "lava", "--with-term", "ash", "--link", "Magma"]
    answer = create_app(KnowledgeProvider(wider)).test_client().post("/v1/lookup", json=body).json
    assert answer == json.loads(CliRunner().invoke(skimlight, ["lookup", "rock", "--json", *flags]).stdout)
    assert [answer["results"][0][name] for name in ("title", "fits", "licence")] == [
        "Magma",
        True,
        "CC BY-SA 4.0",
    ]
    printed = CliRunner().invoke(skimlight, ["lookup", "glacer"]).stdout
    assert "Did you mean glacier?\nGlacier\nA glacier is" in printed


def test_the_status_names_the_wiki_and_repairs_nothing(wider):
    client = create_app(KnowledgeProvider(wider)).test_client()
    assert client.get("/v1/status").json["wiki"] == "English Wikipedia"
    change_settings({"wiki": "https://simple.wikipedia.org"})
    settings_path().write_text("{")
    assert client.get("/v1/status").json["wiki"] == "Simple English Wikipedia"
    assert settings_path().read_text() == "{"
