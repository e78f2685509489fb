"""A page's own term must suit the page. A word that the reader picked need not."""

import pytest

from scripts.harness import wordnet
from scripts.harness.wiki import article
from skimlight import look_up
from skimlight.indexes.writer import write_index
from skimlight.knowledge.local import LocalIndex

PROGRAMMING = {
    "context": "Each class has a constructor, which the compiler calls when the program creates an object.",
    "subject": "Object-oriented programming",
    "terms": ("class", "inheritance", "source code", "method"),
}
BUILDING = {
    "context": "The constructor hired masons to put up the walls of the houses.",
    "subject": "Building trade",
    "terms": ("building site", "architect", "bricklayer", "bridge"),
}
BUILDER = "someone who puts up houses and bridges under contract"


def as_term(page):
    return page | {"terms": ("Constructor", *page["terms"])}


@pytest.mark.parametrize(
    ("page", "fits"), [(PROGRAMMING, True), (as_term(PROGRAMMING), False), (as_term(BUILDING), True)]
)
def test_a_dictionarys_only_sense(page, fits):
    wordnet.store_dictionary([("constructor", "noun", BUILDER)])
    [meaning] = look_up("constructor", **page).dictionary
    assert meaning.fits == fits


@pytest.mark.parametrize(
    ("page", "fits"),
    [
        (PROGRAMMING, True),
        (as_term(PROGRAMMING), False),
        (as_term(BUILDING), True),
        (as_term(PROGRAMMING) | {"link": "Constructor"}, True),
    ],
)
def test_an_indexs_only_article(tmp_path, page, fits):
    write_index([article("Constructor", f"A constructor is {BUILDER}.")], tmp_path, "one")
    [result] = look_up("constructor", knowledge=LocalIndex(tmp_path), **page).results
    assert result.fits == fits
