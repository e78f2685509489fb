import json

import pytest
from click.testing import CliRunner

from skimlight import look_up
from skimlight.cli.root import skimlight
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.runtime.settings import change_settings, settings_path
from skimlight.web.app import create_app
from tests.accuracy.encyclopedias import encyclopedia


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
        ("Curie's", "Curie's work on radium and radiation changed physics.", "Marie Curie"),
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
        ("Kell flood", "The river rose in the Kell flood.", "1902 Kell flood"),
        ("Ostrian", "The herders of the hills speak Ostrian as their language.", "Ostrian language"),
        ("Nora Quill", "The songs on the album Nora Quill topped the charts.", "Nora Quill (album)"),
    ],
)
def test_a_name_as_people_write_it_reaches_the_network_and_no_rule_rejects_it(
    card, favour, term, context, title
):
    favour(title)
    assert card(term, context) == title


@pytest.mark.parametrize(
    ("term", "context", "title"),
    [
        ("anchor", "The ship dropped its anchor in the bay.", "Anchor (band)"),
        ("harvest", "The farmers bring in the wheat at the harvest.", "Harvest"),
    ],
)
def test_a_namesake_is_offered_but_does_not_fit(wider, favour, term, context, title):
    favour(title)
    first = look_up(term, context=context, knowledge=wider).results[0]
    assert (first.title, first.match, first.fits) == (title, "exact", False)


@pytest.mark.parametrize(
    ("term", "context", "title"),
    [
        ("Great Frost", "Rivers froze in the winter of the Great Frost of 1408.", "Great Frost (Ireland)"),
        ("sails", "The ship had sails on the rigging of both masts.", "Sail plan"),
        ("launch", "The space agencies put off the launch of the rocket.", "Heron (satellite)"),
        ("Republic of Ostria", "The Republic of Ostria has many neighbours.", "Economy of Ostria"),
        ("mounted rifles", "A regiment of mounted rifles fought in the war.", "9th Foot (Mounted Rifles)"),
        ("Stubbs", "People go to market with Stubbs by the river.", "Stubb"),
        ("Tarn", "In the tragedy, Tarn is the first of the lovers to die.", "Tarn and Isolde"),
        ("Velmar", "After the battle the army rested in Velmar, a small town.", "Siege of Velmar"),
        ("Harbour Cup", "She won the Harbour Cup, a tennis tournament, twice.", "1984 Harbour Cup"),
        ("Ostrians", "The herders are Ostrians, with a language of their own.", "Ostrian language"),
        ("Nora Quill", "The songs that Nora Quill wrote topped the charts.", "Nora Quill (album)"),
        ("Mary Ann", "In films and on the stage, Mary Ann was a fine actress.", "Molly Brandt"),
        ("Otto Varn", "At dawn the army of Otto Varn began the raid.", "Raid on Kell"),
    ],
)
def test_a_rule_rejects_a_namesake_that_the_network_is_sure_of(card, favour, term, context, title):
    favour(title)
    assert card(term, context) != title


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
    assert "Did you mean this?\nGlacier\nA glacier is" in printed


def test_the_status_names_the_wiki_and_repairs_nothing(wider):
    client = create_app(KnowledgeProvider(wider)).test_client()
    assert client.get("/v1/status").json["wiki"] == "English Wikipedia"
    change_settings({"wiki": "https://simple.wikipedia.org"})
    settings_path().write_text("{")
    assert client.get("/v1/status").json["wiki"] == "Simple English Wikipedia"
    assert settings_path().read_text() == "{"
