"""A term with no page: prominence, spelling and suggestions."""

import pytest
from click.testing import CliRunner

from scripts.harness.wiki import article
from scripts.harness.wordnet import store_dictionary
from skimlight import look_up, suggest_titles
from skimlight.cli.root import skimlight
from skimlight.indexes.writer import write_index
from skimlight.knowledge.local import LocalIndex

ARTICLES = [
    article("Orsk", "Orsk is a small town."),
    article("Ivan Orsk", "Ivan Orsk (1890 – 1960) was a president. " + "He ruled the land for years. " * 9),
    article("Vera Orsk", "Vera Orsk (born 1970) is a runner."),
    article("Orskite", "Orskite is a grey mineral."),
    article("Tamlin", "Tamlin is a surname. It may refer to:"),
    article("Ada Brook Tamlin", "Ada Brook Tamlin (1801 – 1880) was a geologist."),
    article("Surname", "A surname is a family name."),
    article("Kell Free State", "The Kell Free State (KFS) is a country. " + "It has many farms. " * 9),
    article("Kell Fire Service", "The Kell Fire Service (KFS) is a brigade."),
    article("North Kell City", "North Kell City is a port."),
    article("Homo", "Homo is the genus of humans."),
    article("Harvest (film)", "Harvest is a 1967 American film."),
    article("Black hole", "A black hole is a place that light cannot leave."),
    *(
        article(f"Election {n}", "Ivan Orsk won in the Kell Free State. North Kell City, NKC to all, voted.")
        for n in range(6)
    ),
]


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typed")
    write_index(ARTICLES, folder, "typed")
    return LocalIndex(folder)


@pytest.mark.parametrize(
    ("term", "title"),
    [
        ("Orsk", "Ivan Orsk"),
        ("orsk", "Orsk"),
        ("kfs", "Kell Free State"),
        ("NKC", "North Kell City"),
        ("Tamlin", "Ada Brook Tamlin"),
        ("Ada B. Tamlin", "Ada Brook Tamlin"),
        ("surname", "Surname"),
    ],
)
def test_the_most_prominent_meaning_fits(known, term, title):
    first = look_up(term, knowledge=known).results[0]
    assert (first.title, first.fits) == (title, True)


def test_a_work_named_after_a_word_is_only_a_choice(known):
    assert [result.fits for result in look_up("harvest", knowledge=known).results] == [False]


def test_a_list_of_names_is_never_a_result(known):
    assert "Tamlin" not in [result.title for result in look_up("Tamlin", knowledge=known).results]


def test_only_a_words_sole_sense_is_claimed(known):
    store_dictionary()
    assert [sense.fits for sense in look_up("bank", knowledge=known).dictionary] == [False] * 3
    [sense] = look_up("ubiquitously", knowledge=known).dictionary
    assert (sense.word, sense.fits) == ("ubiquitous", True)


@pytest.mark.parametrize(
    ("term", "correction", "titles"),
    [
        ("Tamlyn", "Tamlin", ["Ada Brook Tamlin"]),
        ("blakc hole", "black hole", ["Black hole"]),
        ("recieve", "receive", []),
        ("FOMO", None, []),
        ("fomo", None, []),
        ("Petra Tamlyn", None, []),
        ("receive", None, []),
    ],
)
def test_a_misspelling_is_corrected_and_an_absent_name_is_not(known, term, correction, titles):
    found = look_up(term, knowledge=known)
    assert found.correction == correction
    assert [(r.title, r.fits) for r in found.results if r.match == "close"] == [(t, False) for t in titles]


def test_a_pages_own_term_is_not_corrected(known):
    page = {"context": "Each Tamlyn is a process.", "knowledge": known}
    assert look_up("Tamlyn", **page).correction == "Tamlin"
    assert look_up("Tamlyn", terms=["Tamlyn"], **page).correction is None


def test_suggestions_match_any_word_of_a_title(known):
    assert suggest_titles("ors", knowledge=known)[:2] == ("Orsk", "Ivan Orsk")
    assert suggest_titles("free sta", knowledge=known) == ("Kell Free State",)


def test_the_command_takes_several_words_and_names_the_correction(known, monkeypatch):
    monkeypatch.setattr("skimlight.knowledge.store.open_knowledge", lambda: known)
    printed = CliRunner().invoke(skimlight, ["lookup", "black", "hloe", "--local"]).stdout
    assert printed.startswith("Did you mean black hole?\nBlack hole\nA black hole is")
