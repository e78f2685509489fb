import json

import pytest
from click.testing import CliRunner

from scripts.harness.wiki import ARTICLES, article
from skimlight import look_up
from skimlight.cli.root import skimlight
from skimlight.indexes.writer import write_index
from skimlight.knowledge.local import LocalIndex
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.runtime.settings import change_settings, settings_path
from skimlight.web.app import create_app

MORE = [
    article("Anchor (band)", "Anchor is a Swedish rock band. Anchor has made four albums."),
    article("Harvest", "Harvest is a 1967 American film about farmers who bring in their wheat."),
    article("Chess", "Chess is a board game for two. People have played chess for centuries."),
    article(
        "Marie Curie", "Marie Curie (1867 – 1934) was a physicist. Curie found radium and studied radiation."
    ),
    article("The Kinks", "The Kinks were an English rock band. The Kinks toured and recorded many songs."),
    article("F Sharp (programming language)", "F# is a programming language. F# code runs on .NET."),
    article(".NET Framework", "The .NET Framework is software that runs programs. Many languages use .NET."),
    article("Kink", "A kink is a twist in a rope."),
    article("Net", "A net is a mesh of cords that catches fish."),
    article("Calf", "A calf is a young cow."),
    article("Pacifism", "Pacifism is the belief that war is wrong. A pacifist will not fight."),
    article("New Zealand", "New Zealand (N.Z. or NZ), also known as Aotearoa, is a country of islands."),
    article("Tucson, Arizona", "Tucson is a city in the desert of Arizona."),
    article("Red dwarf", "A red dwarf is a small, cool star."),
    article("Great Frost (Ireland)", "The Great Frost was a winter of 1740 in which rivers froze."),
    article("Heron (satellite)", "The launch was a project of two space agencies. A rocket carried it."),
    article("Sail plan", "A sail plan shows the masts and rigging of a ship."),
    article(
        "Economy of Ostria", "The Republic of Ostria is a small country that trades with its neighbours."
    ),
    article("9th Foot (Mounted Rifles)", "The 9th Foot (Mounted Rifles) was a regiment. It fought in a war."),
    article("Stubb", "Stubb is a market town on a river. People have lived in Stubb for centuries."),
    article("Tarn and Isolde", "Tarn and Isolde is a tragedy of two lovers. Tarn loves Isolde and dies."),
    article("Siege of Velmar", "The Siege of Velmar was a battle in which an army took the town of Velmar."),
    article("1984 Harbour Cup", "The 1984 Harbour Cup was a tennis tournament. The Harbour Cup is on grass."),
    article("Ostrian language", "Ostrian is a language of the hills. Herders speak Ostrian."),
    article("Nora Quill (singer)", "Nora Quill (born 1970) is an Irish singer who lives in Cork."),
    article(
        "Nora Quill (album)", "Nora Quill is the first album by Nora Quill. Its songs topped the charts."
    ),
    article("Molly Brandt", 'Mary Ann "Molly" Brandt (born 1950) is an actress in films and on the stage.'),
    article("Raid on Kell", "The raid began at dawn. Its leader, Otto Varn, was a general of the army."),
    article("1902 Kell flood", "The 1902 Kell flood, or Great Drowning, was a flood of the Kell river."),
    article("Category:Lakes", "These pages are about lakes."),
]


@pytest.fixture(scope="module")
def wider(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fitting")
    write_index([*ARTICLES, *MORE], folder, "fitting")
    return LocalIndex(folder)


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
        ("pacifists", "", "Pacifism"),
        ("Kinks", "", "The Kinks"),
        ("F#", "The program is written in F# and compiled.", "F Sharp (programming language)"),
        (".NET", "The software needs .NET to run its programs.", ".NET Framework"),
        ("pacifists", "Many pacifists refused to fight in the war.", "Pacifism"),
        ("Dame Marie Curie", "Dame Marie Curie studied radium.", "Marie Curie"),
        ("Great Frost", "Rivers froze in the winter of the Great Frost of 1740.", "Great Frost (Ireland)"),
        ("Great Frost", "Rivers froze in the winter of the Great Frost of 1408.", None),
        ("sails", "The ship had sails on the rigging of both masts.", None),
        ("launch", "The space agencies put off the launch of the rocket.", None),
        ("Republic of Ostria", "The Republic of Ostria is a country with many neighbours.", None),
        ("mounted rifles", "A regiment of mounted rifles fought in the war.", None),
        ("Stubb", "People go to market in Stubb by the river.", "Stubb"),
        ("Stubbs", "People go to market with Stubbs by the river.", None),
        ("NZ", "The islands of NZ form one country.", "New Zealand"),
        ("Aotearoa", "The islands of Aotearoa form one country.", "New Zealand"),
        ("Tucson", "She moved to Tucson, a city in the desert.", "Tucson, Arizona"),
        ("chess", "He won a game of chess with two pieces left on the board.", "Chess"),
    ],
)
def test_names_as_people_write_them(card, term, context, title):
    assert card(term, context) == title


@pytest.mark.parametrize(
    ("term", "context", "title"),
    [
        ("anchor", "The ship dropped its anchor in the bay.", "Anchor (band)"),
        ("harvest", "The farmers bring in the wheat at the harvest.", "Harvest"),
        ("net", "After tax, the firm's net earnings per share fell.", "Net"),
    ],
)
def test_a_namesake_is_offered_but_does_not_fit(wider, term, context, title):
    first = look_up(term, context=context, knowledge=wider).results[0]
    assert (first.title, first.match, first.fits) == (title, "exact", False)


@pytest.mark.parametrize(
    ("term", "context", "title"),
    [
        ("Tarn", "In the tragedy, Tarn is the first of the lovers to die.", None),
        ("Velmar", "After the battle the army rested in Velmar, a small town.", None),
        (
            "Harbour Cup",
            "She won the Harbour Cup, a tennis tournament on grass, in 1984.",
            "1984 Harbour Cup",
        ),
        ("Harbour Cup", "She won the Harbour Cup, a tennis tournament on grass, twice.", None),
        ("Great Drowning", "The river rose in the Great Drowning, a flood.", "1902 Kell flood"),
        ("Kell flood", "The river rose in the Kell flood.", "1902 Kell flood"),
        ("Ostrian", "The herders of the hills speak Ostrian as their language.", "Ostrian language"),
        ("Ostrians", "The herders of the hills are Ostrians, with a language of their own.", None),
        ("Nora Quill", "The songs that Nora Quill wrote topped the charts.", None),
        ("Nora Quill", "The songs on the album Nora Quill topped the charts.", "Nora Quill (album)"),
        ("Mary Ann", "In films and on the stage, Mary Ann was a fine actress.", None),
        ("Otto Varn", "At dawn the army of Otto Varn began the raid.", None),
    ],
)
def test_a_name_is_not_a_title_that_only_holds_it(card, term, context, title):
    assert card(term, context) == title


def test_the_page_tells_what_the_paragraph_does_not(card):
    context = "Little was known of Mercury until then."
    assert card("Mercury", context, subject="Planets", terms=["orbit", "Sun", "Venus"]) == "Mercury (planet)"
    assert card("Mercury", context, subject="Metals", terms=["liquid", "poison"]) == "Mercury (element)"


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
