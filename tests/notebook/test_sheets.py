import base64
import tempfile
import time

import lxml.html
import mistune
import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from scripts.harness.notebook import change, keep, saved
from skimlight.notebook.blanks import blank_for_figure

DEFINITION = "A moraine is a ridge of rock debris that a glacier leaves."
DATED = "The Rhone Glacier reached the valley floor in 1856."
PASSAGE = "Meltwater under the ice deposits long winding ridges of gravel."
MORAINE = {"key": "moraine", "text": "moraine", "quote": DEFINITION, "defines": True}
HOSTILE = (
    r"<img src=x onerror=a()> {{c2::b}} }} a::b [sound:c.mp3] [latex]d[/latex] "
    r"\(e\) **f** [g](javascript:h) &amp; $i$ www.j.org"
)


@pytest.fixture
def anki(tmp_path):
    collection = Collection(str(tmp_path / "collection.anki2"))
    yield collection
    collection.close()


@pytest.fixture
def import_deck(post, anki, tmp_path):
    def run(**wanted):
        answer = post("sheet", format="apkg", **wanted)
        (path := tmp_path / "deck.apkg").write_bytes(base64.b64decode(answer["data"]))
        anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(path)))
        return answer["summary"]

    return run


def shown(html):
    root = lxml.html.fromstring(f"<div>{html}</div>")
    for style in root.findall(".//style"):
        style.drop_tree()
    return root, root.text_content().replace("\u2060", "")


def cards(anki):
    return {card.id: card for card in map(anki.get_card, anki.find_cards(""))}


def fronts(anki):
    return sorted(shown(card.question())[0].findall("p")[-1].text_content() for card in cards(anki).values())


def test_importing_again_after_edits_updates_the_cards_and_keeps_their_schedule(
    anki, import_deck, monkeypatch
):
    saved(
        keep(
            "a",
            DEFINITION,
            DATED,
            f"It is warm. {PASSAGE}",
            title="Glaciers",
            terms=[MORAINE],
            sentences=[DATED],
        ),
        change("mark", page="a", mark="m", set={"exact": "winding ridges", "prefix": "deposits long "}),
    )
    import_deck(topic="Ice")
    assert fronts(anki) == [
        PASSAGE.replace("winding ridges", "[...]"),
        DATED.replace("1856", "[...]"),
        "moraine",
    ]
    anki.sched.set_due_date(list(cards(anki)), "9!")
    schedule = {number: (card.due, card.ivl) for number, card in cards(anki).items()}
    saved(
        change("gloss", topic="Ice", key="moraine", set={"text": "Moraine", "explanation": "My rubble."}),
        change("mark", page="a", mark="m", set={"note": "They are eskers."}),
        keep("b", DEFINITION, terms=[MORAINE]),
        change("rename", topic="Ice", name="Geology"),
    )
    # Anki compares the times of notes in whole seconds.
    now = time.time()
    monkeypatch.setattr("skimlight.notebook.deck.time.time", lambda: now + 5)
    import_deck(topic="Geology")
    import_deck(page="b")
    assert {number: (card.due, card.ivl) for number, card in cards(anki).items()} == schedule
    backs = " ".join(card.answer() for card in cards(anki).values())
    assert "My rubble." in backs and "They are eskers." in backs


def test_a_deck_leaves_out_what_is_not_worth_a_card(post, anki, import_deck):
    terms = [MORAINE | {"key": name, "text": name, "quote": name} for name in ("known", "hidden", "unticked")]
    terms += [MORAINE, MORAINE | {"key": "ridge", "text": "ridge"}, {"key": "bare", "text": "bare"}]
    terms += [MORAINE | {"key": "debris", "text": "debris", "quote": "Debris is what a glacier leaves.:27"}]
    terms += [{"key": "cited", "text": "cited", "quote": "Ice is cited.", "explanation": {"text": "Named."}}]
    terms += [{"key": name, "text": name, "quote": f"It has {name}."} for name in ("used", "wanted")]
    saved(
        keep(
            "a",
            "Ice.",
            terms=terms,
            sentences=[
                "It then retreated up the valley after 1856.",
                "Ice moves.: 40 Snow falls on the hill all year.",
            ],
        ),
        change("know", language="en", key="known", known=True),
        change("gloss", topic="Ice", key="hidden", set={"hidden": True}),
        change("pick", page="a", key="unticked", set={"ticked": False}),
        change("pick", page="a", key="wanted", set={"ticked": True}),
    )
    assert "undefined or only places: bare, debris, used." in import_deck(topic="Ice")
    assert fronts(anki) == ["cited", "moraine · ridge", "wanted"]
    assert post("sheet", 422, unkept={"page": "b"})["error"]["code"] == "empty"


@pytest.mark.parametrize(
    ("text", "given", "has_card"),
    [
        ("Norway", {"explanation": {"text": "Norway is a mountainous country in Europe."}}, False),
        ("Kalmar Union", {"explanation": {"text": "The Kalmar Union was a state in Europe."}}, True),
        ("fjord", {"explanation": {"text": "A fjord is a long inlet between cliffs."}}, True),
        ("Agassiz", {"quote": "Led by Agassiz, the party crossed the glacier.", "defines": True}, False),
        ("Doggerland", {"quote": "The drowned plain is known as Doggerland.", "defines": True}, True),
        ("firn", {"quote": "Firn is the snow that we looked at earlier.", "defines": True}, False),
        ("firn", {"quote": "We know old and packed snow as firn.", "defines": True}, True),
    ],
)
def test_a_setting_a_mention_and_an_aside_get_no_card(anki, import_deck, text, given, has_card):
    saved(keep("a", "Ice.", terms=[MORAINE, {"key": text.lower(), "text": text, **given}]))
    import_deck(topic="Ice")
    assert (text in fronts(anki)) == has_card


def test_a_term_shares_the_card_of_the_term_that_its_article_is_about(anki, import_deck):
    till = {"key": "till", "text": "till", "explanation": {"title": "Moraine", "text": "Rubble left by ice."}}
    saved(keep("a", "Ice.", terms=[MORAINE, till]))
    import_deck(topic="Ice")
    assert fronts(anki) == ["moraine · till"]


def test_a_page_that_is_not_kept_gets_a_deck_and_leaves_no_file(post, home, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    assert (
        post("sheet", unkept={"page": "a", "title": "Ice/../x", "terms": [MORAINE]})["name"] == "Ice x.apkg"
    )
    assert not list(temporary.iterdir())
    assert not [path for path in home.rglob("*") if path.is_file() and b"moraine" in path.read_bytes()]


def test_a_pages_markdown_is_cut_to_half_its_length_but_keeps_what_the_reader_chose(post):
    terms = [MORAINE | {"key": f"term{number}", "text": f"term{number}"} for number in range(12)]
    saved(
        keep("a", *[PASSAGE] * 12, terms=terms, sentences=[DATED]),
        change("pick", page="a", key="term11", set={"ticked": True}),
    )
    answer = post("sheet", format="markdown", page="a")
    markdown = base64.b64decode(answer["data"]).decode()
    assert len(markdown) <= 6 * len(PASSAGE) and "over half" in answer["summary"]
    assert [word in markdown for word in ("term0", "term11", "term10", "Rhone")] == [True, True, False, False]


def test_the_sidebars_markdown_needs_no_secret_and_is_cut_from_its_least_useful_parts(client, home):
    def markdown(text_length):
        answer = client.post("/v1/markdown", json=sheet | {"text_length": text_length})
        return base64.b64decode(answer.json["data"]).decode()

    rows = [
        {"heading": "Parent"},
        {"heading": "Child", "depth": 1, "sentences": [PASSAGE, DATED], "main": DATED},
    ]
    sheet = {
        "title": "Ice",
        "outline": [*rows, {"heading": "Bare"}],
        "terms": [
            {"term": "moraine", "quote": DEFINITION, "defines": True, "explanation": {"text": PASSAGE}}
        ],
        "blanks": [{"question": "Ice flows _____ under its own weight.", "answers": ["downhill"]}],
    }
    assert all(text in markdown(None) for text in (f"#### Child\n\n- {PASSAGE}", "1. Ice flows _____ under"))
    outline = f"## Outline\n\n### Parent\n\n#### Child\n\n- {DATED}"
    assert markdown(420) == f"# Ice\n\n{outline}\n\n## Key terms\n\n### moraine\n\n> {DEFINITION}\n"
    assert not (home / "notebook").exists()


def test_stages_that_head_sections_get_cards_from_their_openings(anki, import_deck):
    pulling = "Two centrosomes pull the chromosomes in prometaphase. Chromosomes then line up in metaphase."
    texts = {"Metaphase": f"{pulling} More follows.", "Anaphase": "The chromatids part in anaphase."}
    texts |= {"Errors": "Some cells fail.", "Cancer": "Many cells divide in cancer."}
    document = {"sections": [{"heading": heading, "paragraphs": [text]} for heading, text in texts.items()]}
    terms = [
        {"key": name, "text": name, "quote": "It is used."} for name in ("metaphase", "anaphase", "cancer")
    ]
    import_deck(unkept={"page": "a", "document": document, "terms": terms})
    assert fronts(anki) == ["anaphase", "metaphase"]
    assert any(f"<p>{pulling}</p>" in card.answer() for card in cards(anki).values())


def test_a_key_sentence_gets_a_blank_only_for_an_exact_and_central_fact(post):
    lead = [DATED, "The glacier was around 900 metres thick.", "Valley glaciers grew in the 17th century."]
    body = ["Louis Agassiz proposed an ice age in 1837.", "A hotel opened beside the glacier in 1882."]
    document = {"sections": [{"paragraphs": lead}, {"heading": "History", "paragraphs": body}]}
    terms = [{"key": name, "text": name} for name in ("Agassiz", "hotel")]
    page = {"page": "a", "document": document, "terms": terms, "sentences": lead + body}
    assert [blank["pieces"][1] for blank in post("blanks", unkept=page)["blanks"]] == ["1856", "1837"]


def keep_hostile():
    passage = f"The glacier left a moraine in 1856 beside {HOSTILE}"
    term = {
        "key": "k",
        "text": HOSTILE,
        "explanation": {"text": HOSTILE, "title": HOSTILE, "url": "javascript:a()"},
    }
    paragraphs, url = [passage, *[PASSAGE] * 99], 'https://example.org/")><script>'
    saved(
        keep("a", *paragraphs, title=HOSTILE, topic=HOSTILE, url=url, terms=[term]),
        change("mark", page="a", mark="m", set={"exact": passage, "note": f"# one\n- two\n1. {HOSTILE}\x1f"}),
    )


def test_text_stays_text_in_the_deck(anki, import_deck):
    keep_hostile()
    import_deck(page="a")
    assert len(cards(anki)) == 2 and len(anki.decks.all_names_and_ids()) == 2
    for card in cards(anki).values():
        root, text = shown(card.answer())
        assert {element.tag for element in root.iter()} <= {"div", "p", "hr", "br", "span", "a"}
        assert all(link.startswith("https://example.org/") for link in root.xpath("//@href"))
        assert text.count(HOSTILE) == 4 and not card.answer_av_tags() and "\\(" not in root.text_content()


def test_text_stays_text_in_the_markdown(post):
    keep_hostile()
    markdown = base64.b64decode(post("sheet", format="markdown", page="a")["data"]).decode()
    root, text = shown(mistune.create_markdown(escape=False, plugins=["url", "math", "table"])(markdown))
    assert {e.tag for e in root.iter()} == {
        "div",
        "h1",
        "h2",
        "h3",
        "p",
        "ol",
        "li",
        "blockquote",
        "a",
    }
    assert root.xpath("//@href") == ["https://example.org/%22%29%3E%3Cscript%3E"]
    assert text.count(HOSTILE) == 8 and "# one\n- two\n1. <img" in text and "in _____ beside" in text


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("About 900 people stormed the Bastille on 14 July 1789.", "14 July 1789"),
        ("The plague spread across Europe from 1346 to 1353.", "1346 to 1353"),
        ("Glaciers cover about 10% of the land on Earth.", "10%"),
        ("A human body cell has 46 chromosomes in its nucleus.", "46"),
        ("巴士底狱于1789年被巴黎市民攻占了。", "1789"),
        ("Ice flows faster when its bed is wet (Smith, 2004).", None),
        ("On 16 July, the workers marched on the palace.", None),
        ("A 2017 study found that the plague is much older.", None),
        ("The results are plotted in Figure 12 for every glacier.", None),
        ("Python 3.11.2 runs on IPv6 networks despite COVID-19.", None),
        ("The top 50 m (160 ft) of a glacier are rigid.", None),
    ],
)
def test_a_blank_asks_for_a_date_or_figure_that_is_a_fact(sentence, answer):
    blank = blank_for_figure(sentence)
    assert (blank and blank.answers[0]) == answer
