import numpy as np

from scripts.harness.notebook import change, keep, saved
from skimlight.document import Document, Section
from skimlight.notebook.postings import best_paragraphs, postings_of, stem_hashes


def term(text, quote=None, defines=False, **fields):
    return {"key": text.lower(), "text": text, "quote": quote, "defines": defines, **fields}


def glossary(post):
    return {entry["text"]: entry for entry in post("topic", topic="Ice")["glossary"]}


def test_a_term_is_listed_once_with_its_best_explanation_and_its_sources(post):
    reference = {"text": "Old snow.", "title": "Firn", "source": "Wikipedia", "licence": "CC BY-SA 4.0"}
    first = [
        term("moraine", "It left a moraine."),
        term("firn", "Firn lies there.", explanation=reference),
        term("LGM"),
    ]
    second = [
        term("moraine", "A moraine is a ridge.", True),
        term("last glacial maximum", "The last glacial maximum was cold.", alias="LGM"),
        term("little green men", alias="LGM"),
        term("unticked", ticked=False),
    ]
    saved(keep("a", "Ice.", terms=first), keep("b", "Ice.", terms=second))
    entries = glossary(post)
    assert list(entries) == ["firn", "last glacial maximum", "little green men", "moraine"]
    assert (entries["moraine"]["explanation"], entries["moraine"]["credit"]) == ("A moraine is a ridge.", "b")
    assert [source["page"] for source in entries["moraine"]["sources"]] == ["a", "b"]
    assert entries["firn"]["credit"] == "Firn, Wikipedia, CC BY-SA 4.0"
    corrected = {"choice": {"picked": reference}, "explanation": reference}
    saved(change("pick", page="a", key="moraine", set=corrected))
    assert glossary(post)["moraine"]["explanation"] == "Old snow."
    saved(change("gloss", topic="Ice", key="moraine", set={"text": "Moraine", "explanation": "Rubble."}))
    assert glossary(post)["Moraine"]["origin"] == "reader"


def test_a_reference_beats_a_definition_only_if_that_is_about_something_else(post):
    quotes = {
        "firn": "In glaciology, firn is old snow.",
        "eskers": "Rivers run there, leaving eskers behind.",
    }
    saved(
        keep("a", "Ice.", terms=[term(*pair, True, explanation={"text": "So."}) for pair in quotes.items()])
    )
    assert [entry["origin"] for entry in glossary(post).values()] == ["reference", "page"]


def test_a_card_is_told_where_other_pages_explained_its_term(post):
    saved(
        keep("defining", "Ice.", at=1, terms=[term("moraine", "A moraine is a ridge.", True)]),
        keep("using", "Ice.", at=2, terms=[term("moraines", "It left moraines.", other_keys=["moraine"])]),
        keep("silent", "Ice.", at=3, terms=[term("moraine")]),
        keep("german", "Eis.", at=4, language="de", terms=[term("moraine", "Eine Moraine.", True)]),
        keep("current", "Ice.", at=5, terms=[term("moraine", "A moraine is debris.", True)]),
    )
    places = post("explained", keys=["moraine"], page="current")["places"]
    assert [place["page"] for place in places] == ["defining", "using"]


def test_a_question_is_answered_from_its_own_topic_with_its_place(post):
    filler = [f"Snow fell on the hill for {number} days." for number in range(60)]
    answer = "Drumlins are shaped by moving ice."
    saved(
        keep("a", *filler),
        keep("b", *filler, f"It was 🥶 cold. {answer}"),
        keep("c", "Drumlins are shaped like spoons.", topic="Other"),
        keep("d", "Die Gletscher formen die Täler der Alpen.", language="de"),
        keep("e"),
    )
    best = post("ask", topic="ice", question="What shapes a drumlin?")["answers"][0]
    assert (best["page"], best["text"]) == ("b", answer)
    assert best["span"] == {"section": 0, "paragraph": 60, "start": 16, "end": 16 + len(answer)}
    assert post("ask", topic="ice", question="Was formt der Gletscher?")["answers"][0]["page"] == "d"
    assert not post("ask", topic="ice", question="quokka")["found"]
    assert post("ask", 404, topic="Missing", question="ice")["error"]["code"] == "not-found"


def test_the_postings_rank_as_a_plain_count_of_words_does():
    words, chance = ["glacier", "moraine", "firn", "drumlin", "esker"], np.random.default_rng(1)
    pages = [[list(chance.choice(words, chance.integers(6))) for _ in range(9)] for _ in range(5)]
    stored = [postings_of(Document((Section(tuple(map(" ".join, page))),)), "en") for page in pages]
    asked = {"firn", "esker"}
    having = {
        (p, n): text for p, page in enumerate(pages) for n, text in enumerate(page) if asked & set(text)
    }

    def score(place):
        rarity = {
            word: np.log1p(len(having) / sum(word in text for text in having.values())) for word in asked
        }
        match = sum(rarity[word] * (uses := having[place].count(word)) / (uses + 1.2) for word in asked)
        return match - 0.5 * np.log1p(place[1])

    found = best_paragraphs(enumerate(stored), stem_hashes("the firn and eskers", "en"), 10)
    assert np.allclose(list(map(score, found)), sorted(map(score, having), reverse=True)[:10])
