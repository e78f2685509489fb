import json

import pytest

from scripts.harness.support import FIXTURES
from scripts.harness.wiki import paragraphs
from skimlight import find_terms
from skimlight.languages.english.language import ENGLISH

CASES = [json.loads(line) for line in (FIXTURES / "whole-term-cases.jsonl").read_text("utf-8").splitlines()]


def plain(text):
    return text.lower().removesuffix("s")


def terms_of(knowledge, *texts, top=50):
    return find_terms(paragraphs(*texts), top=top, knowledge=knowledge).terms


@pytest.mark.parametrize("case", [c for c in CASES if c["check"] == "terms"], ids=lambda case: case["id"])
def test_reported_terms(case, knowledge):
    terms = terms_of(knowledge, *case["paragraphs"], top=10)
    assert set(map(plain, case["must_include"])) <= {plain(t.text) for t in terms}
    assert not set(map(plain, case["must_not_include"])) & {plain(t.text) for t in terms}


@pytest.mark.parametrize("case", [c for c in CASES if c["check"] != "terms"], ids=lambda case: case["id"])
def test_reported_definitions(case, knowledge):
    [term] = (t for t in terms_of(knowledge, *case["paragraphs"]) if plain(t.text) == plain(case["term"]))
    assert case["must_contain"][0] in paragraphs(*case["paragraphs"]).text_at(term.definition)


@pytest.mark.parametrize(
    ("text", "term", "alias", "uses"),
    [
        (
            "Alzheimer's disease (AD) erodes memory. AD is common. It was not known in AD 900.",
            "Alzheimer's disease",
            "AD",
            2,
        ),
        (
            "Trains are timed by the GPS Relay Unit (GRU). The GRU sits on the roof.",
            "GPS Relay Unit",
            "GRU",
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


def test_a_pictures_credit_gives_no_terms(knowledge):
    prose = "Smog settles on the city each winter. The smog comes from stubble fires."
    terms = terms_of(knowledge, prose, "Ann Lee/Harbour Post/Lantern Images", "Carbon/Nitrogen")
    texts = {term.text for term in terms}
    assert {"smog", "Nitrogen"} <= texts
    assert not texts & {"Ann Lee", "Harbour Post", "Lantern Images"}
