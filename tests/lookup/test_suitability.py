"""A page's own term must suit the page. A word that the reader picked need not."""

import pytest

from scripts.harness import wordnet
from scripts.harness.wiki import article
from skimlight import look_up
from skimlight.indexes.writer import write_index
from skimlight.knowledge.local import LocalIndex
from tests.accuracy.encyclopedias import BUILDER

PROGRAMMING = {
    "context": "Each class has a constructor, which the compiler calls when the program creates an object.",
    "subject": "Object-oriented programming",
    "terms": ("class", "inheritance", "source code", "method"),
}


AS_TERM = PROGRAMMING | {"terms": ("Constructor", *PROGRAMMING["terms"])}
CASES = [(PROGRAMMING, False, True), (AS_TERM, False, False), (AS_TERM, True, True)]


@pytest.fixture(autouse=True)
def verdict(favour, monkeypatch, suits):
    """Set whether the explanation suits the page, by a threshold that every chance meets or none does."""
    favour("Constructor")
    monkeypatch.setattr("skimlight.lookup.suitability.LEAST_CHANCE", 0 if suits else 2)


@pytest.mark.parametrize(("page", "suits", "fits"), CASES)
def test_a_dictionarys_only_sense(page, fits):
    wordnet.store_dictionary([("constructor", "noun", BUILDER)])
    [meaning] = look_up("constructor", **page).dictionary
    assert meaning.fits == fits


@pytest.mark.parametrize(
    ("page", "suits", "fits"), [*CASES, (AS_TERM | {"link": "Constructor"}, False, True)]
)
def test_an_indexs_only_article(tmp_path, page, fits):
    write_index([article("Constructor", f"A constructor is {BUILDER}.")], tmp_path, "one")
    [result] = look_up("constructor", knowledge=LocalIndex(tmp_path), **page).results
    assert result.fits == fits
