import json

import pytest

from scripts.harness.support import FIXTURES
from scripts.harness.wiki import paragraphs
from skimlight import find_terms
from skimlight.languages.english.language import ENGLISH

CASES = [json.loads(line) for line in (FIXTURES / "whole-term-cases.jsonl").read_text("utf-8").splitlines()]


def plain(text):
    return text.lower().removesuffix("s")


def terms_of(knowledge, *texts, top=10):
    return find_terms(paragraphs(*texts), top=top, knowledge=knowledge).terms


@pytest.mark.parametrize("case", [c for c in CASES if c["check"] == "terms"], ids=lambda case: case["id"])
def test_reported_terms(case, knowledge):
    terms = terms_of(knowledge, *case["paragraphs"])
    assert set(map(plain, case["must_include"])) <= {plain(t.text) for t in terms}
    assert not set(map(plain, case["must_not_include"])) & {plain(t.text) for t in terms}


@pytest.mark.parametrize("case", [c for c in CASES if c["check"] != "terms"], ids=lambda case: case["id"])
def test_reported_definitions(case, knowledge):
    [term] = (
        t for t in terms_of(knowledge, *case["paragraphs"], top=50) if plain(t.text) == plain(case["term"])
    )
    assert case["must_contain"][0] in paragraphs(*case["paragraphs"]).text_at(term.definition)


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        (
            "Philosophers argue about free will. Free will is hard to square with physics, yet "
            "most of us believe in free will.",
            "free will",
            "will",
        ),
        (
            "Carrots are rich in vitamin A. A lack of vitamin A causes night blindness, so "
            "children are given vitamin A twice a year.",
            "vitamin A",
            "vitamin",
        ),
        (
            "Insulin works poorly in type 2 diabetes. Diet can delay type 2 diabetes, and most "
            "people with type 2 diabetes take tablets.",
            "type 2 diabetes",
            "type",
        ),
        (
            "The Thirty Years' War ruined Germany. After the Thirty Years' War the princes were stronger.",
            "Thirty Years' War",
            "Years",
        ),
        (
            "The prisoner's dilemma is a game for two. In the prisoner's dilemma each player "
            "gains by betrayal.",
            "prisoner's dilemma",
            "dilemma",
        ),
        (
            "Secrets belong in a .env file. Never commit the .env file, because the .env file "
            "holds passwords.",
            ".env file",
            "env file",
        ),
        ("Most strains of E. coli are harmless. Heat kills E. coli quickly.", "E. coli", "coli"),
        (
            "Smoke is rich in PM2.5. Levels of PM2.5 rise in winter, and PM2.5 harms the lungs.",
            "PM2.5",
            "PM2",
        ),
        (
            "A plant with two like alleles is homozygous. Plants that are homozygous breed true.",
            "homozygous",
            "",
        ),
        (
            "Offshoring is common. Firms save money by offshoring, but offshoring costs jobs at home.",
            "offshoring",
            "",
        ),
        (
            "State borrowing can displace private loans. This is called crowding out. Crowding "
            "out is weak in a slump.",
            "crowding out",
            "crowding",
        ),
        (
            "Sick goats get hand and foot rot. A goat with hand and foot rot limps, and hand "
            "and foot rot spreads in mud.",
            "hand and foot rot",
            "foot rot",
        ),
        ("The p value is small. Papers report the p value.", "p value", "value"),
        ("The problem students face is debt.", "students", "problem students"),
        ("When the glacier retreats, a lake is left behind.", "glacier", "glacier retreats"),
        ("One reason nurses dislike night shifts is the lack of sleep.", "nurses", "reason nurses"),
        ("Each type of schedule works fine by itself. A schedule is a plan.", "schedule", "schedule works"),
        (
            "More traffic means more noise, and noise pollution means less sleep.",
            "noise pollution",
            "pollution means",
        ),
    ],
)
def test_terms_are_whole(knowledge, text, wanted, unwanted):
    terms = [term.text.lower() for term in terms_of(knowledge, text)]
    assert wanted.lower() in terms
    assert unwanted.lower() not in terms


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Traders feared the {}.", ["Bureau of Weights and Measures"]),
        ("The fleet was built by {}.", ["Peter the Great"]),
        ("Most states signed the {}.", ["International Covenant on Civil and Political Rights"]),
        ("The poem mourns the {}.", ["Charge of the Light Brigade"]),
        ("Both the {} and {} must pass a bill.", ["House of Commons", "House of Lords"]),
    ],
)
def test_a_name_goes_on_through_its_small_words_and_no_further(knowledge, text, names):
    terms = terms_of(knowledge, text.format(*names))
    assert sorted(term.text for term in terms if not term.text.islower() and term.text != "Traders") == names


@pytest.mark.parametrize(
    ("text", "term", "alias", "uses"),
    [
        (
            "Alzheimer's disease (AD) erodes memory. AD is common. It was not known in AD 900.",
            "Alzheimer's disease",
            "AD",
            2,
        ),
        ("Smoke holds particulate matter (PM). The PM peaks at 5 PM.", "particulate matter", "PM", 2),
        (
            "They sign a service level agreement (the “SLA”). The SLA sets fines.",
            "service level agreement",
            "SLA",
            2,
        ),
        (
            "Fleas carry Yersinia pestis. Y. pestis causes plague, and Y. pestis lives in rats.",
            "Yersinia pestis",
            "Y. pestis",
            2,
        ),
    ],
)
def test_a_short_form_joins_its_long_form(knowledge, text, term, alias, uses):
    [found] = (t for t in terms_of(knowledge, text) if t.alias)
    assert (found.text, found.alias, len(found.alias_spans)) == (term, alias, uses)
    assert ENGLISH.normal_form(alias) in found.other_keys


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("zombie", "zombies"),
        ("prairie", "prairies"),
        ("axis", "axes"),
        ("cilium", "cilia"),
        ("hoof", "hooves"),
    ],
)
def test_an_odd_plural_joins_its_singular_and_both_stored_keys_still_match(knowledge, one, many):
    [term] = (
        t
        for t in terms_of(knowledge, f"The {one} was new. We saw two {many}, and the {many} were old.")
        if t.text in (one, many)
    )
    assert len(term.spans) == 3
    assert term.key == ENGLISH.normal_form(term.text)
    assert {term.key, *term.other_keys} == {ENGLISH.normal_form(one), ENGLISH.normal_form(many)}


@pytest.mark.parametrize(
    ("one", "other"), [("ammonium", "ammonia"), ("silicon", "silica"), ("taxis", "taxes")]
)
def test_a_word_that_only_looks_like_a_plural_stays_apart(knowledge, one, other):
    terms = terms_of(knowledge, f"We read about the {one} first. Then we read about the {other}.")
    assert {one, other} <= {term.text for term in terms}


def test_a_borrowed_phrase_keeps_its_first_word(knowledge):
    text = (
        "In vitro fertilisation joins egg and sperm in a dish. Clinics offer in vitro fertilisation to "
        "couples. A drug that works in a dish may fail in vivo, so it is also tested in vivo."
    )
    texts = [term.text.lower() for term in terms_of(knowledge, text, top=50)]
    assert {"in vitro fertilisation", "in vivo"} <= set(texts)
    assert not [text for text in texts if text.startswith(("vitro", "vivo"))]


def test_a_pictures_credit_gives_no_terms(knowledge):
    prose = "Smog settles on the city each winter. The smog comes from stubble fires."
    terms = terms_of(knowledge, prose, "Ann Lee/Harbour Post/Lantern Images", "Carbon/Nitrogen", top=50)
    texts = {term.text for term in terms}
    assert {"smog", "Nitrogen"} <= texts
    assert not texts & {"Ann Lee", "Harbour Post", "Lantern Images"}
