from dataclasses import replace

import pytest

from scripts.harness.wiki import ARTICLES, article
from skimlight.document.options import LookupQuery
from skimlight.errors import SkimlightError
from skimlight.indexes.writer import write_index
from skimlight.knowledge.local import LocalIndex
from skimlight.lookup.results import results_for

MORE = [
    article("Mercury", "Mercury may mean:", "A planet, or a metal."),
    article("Crane", "A crane is a tall wading bird with long legs that nests in marshes and eats frogs."),
    article("Crane (machine)", "A crane is a machine that lifts steel and heavy loads on building sites."),
    article("Aid", "Aid is help given by one country to another."),
    article("AIDS", "AIDS is a disease of the immune system."),
    article("The Hague", "The Hague is a city in the Netherlands."),
    article("Central processing unit", "A central processing unit (CPU) runs a computer's programs."),
    article("Computer", "A computer has a memory and a CPU."),
    replace(article("Gödel", "Gödel was a logician."), url="https://simple.wikipedia.org/wiki/G%C3%B6del"),
    replace(article("Trap", "A trap catches animals."), url="javascript:alert(1)"),
]


@pytest.fixture(scope="module")
def wider(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wider")
    write_index([*ARTICLES, *MORE], folder, "wider")
    return LocalIndex(folder)


@pytest.fixture
def look(wider):
    return lambda term, **fields: results_for(LookupQuery(term, **fields), wider)


def titles(found):
    return [result.title for result in found.results]


@pytest.mark.parametrize(
    ("term", "title"),
    [
        ("Ice age", "Ice age"),
        ("ICE AGES", "Ice age"),
        ("ice river", "Glacier"),
        ("“glacier’s,”", "Glacier"),
        ("(magma)", "Magma"),
        ("(magma", "Magma"),
        ("magma).", "Magma"),
        ("ice age.[3][12]", "Ice age"),
        ("the volcanoes", "Volcano"),
        ("the Hague", "The Hague"),
        ("godel", "Gödel"),
        ("crane", "Crane"),
        ("crane (machine)", "Crane (machine)"),
        ("aid", "Aid"),
        ("AIDS", "AIDS"),
        ("CPUs", "Central processing unit"),
    ],
)
def test_titles_and_redirects_in_any_form(look, term, title):
    found = look(term)
    assert (found.results[0].title, found.results[0].match, found.notices) == (title, "exact", ())


@pytest.mark.parametrize(
    ("term", "title", "match"),
    [
        ("glacer", "Glacier", "close"),
        ("galciers", "Glacier", "close"),
        ("centrel procesing unit", "Central processing unit", "close"),
        ("volca", "Volcano", "close"),
        ("yeast", "Bread", "search"),
    ],
)
def test_a_guess_is_marked_as_one(look, term, title, match):
    found = look(term)
    assert (found.results[0].title, found.results[0].match) == (title, match)
    assert [notice.code for notice in found.notices] == ["not-found"]


@pytest.mark.parametrize("term", ["zebra", "...", "\ud800", "(", "x" * 300, "a.*[", "\x00"])
def test_it_admits_when_it_has_nothing(look, term):
    found = look(term, context="Some context.")
    assert [notice.code for notice in found.notices] == ["not-found"]
    assert all(result.match == "search" for result in found.results)


def test_an_empty_term_is_refused(look):
    with pytest.raises(SkimlightError, match="empty"):
        look(" ")


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("mercury", ["Mercury (element)", "Mercury (planet)"]),
        ("Mercury", ["Mercury (planet)", "Mercury (element)"]),
        ("cranes", ["Crane (machine)", "Crane"]),
        ("cranes", ["Crane", "Crane (machine)"]),
    ],
)
def test_the_likeliest_sense_comes_first_and_the_others_follow(look, favour, term, expected):
    favour(expected[0])
    found = look(term, context=f"We saw {term} in the distance.")
    assert titles(found) == expected
    assert [result.match for result in found.results] == ["exact", "sense"]


def test_the_page_is_left_out_unless_it_is_what_is_looked_up(look):
    assert titles(look("yeast", exclude="Bread")) == []
    assert titles(look("bread", exclude="Bread")) == ["Bread"]


@pytest.mark.parametrize(
    ("term", "page"), [("the crane", "Crane"), ("ice river", "Glacier"), ("CPU", "Central processing unit")]
)
def test_the_pages_subject_is_found_by_its_other_names_too(look, term, page):
    assert titles(look(term, exclude=page))[:1] == [page]


@pytest.mark.parametrize(
    ("term", "source", "url"),
    [
        ("magma", "English Wikipedia", "https://en.wikipedia.org/wiki/Magma"),
        ("Gödel", "Simple English Wikipedia", "https://simple.wikipedia.org/wiki/G%C3%B6del"),
        ("trap", "Local index", ""),
    ],
)
def test_the_right_wiki_is_credited_and_only_with_a_web_link(look, term, source, url):
    result = look(term).results[0]
    assert (result.source, result.url) == (source, url)


def test_suggestions(wider):
    assert set(wider.suggestions("ICE ", 2)) == {"Ice age", "Ice sheet"}
    assert wider.suggestions("ice", 5)[-1] == "Glacier"
    assert wider.suggestions("crane", 5) == ["Crane", "Crane (machine)"]
    assert wider.suggestions("vulcan", 5) == ["Volcano"]
    assert wider.suggestions("_", 5) == wider.suggestions("zeb", 5) == []
