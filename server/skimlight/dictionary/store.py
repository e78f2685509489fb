"""The stored dictionary: one SQLite file, named for its format, that is written once and then only read."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from skimlight.runtime.home import home_folder
from skimlight.text.spelling import unaccented

FORMAT = 1
LANGUAGE = "en"
_SHORTEST_STEM = 4
PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]

_SCHEMA = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE about (licence TEXT);
CREATE TABLE meanings (id INTEGER PRIMARY KEY, text TEXT, related TEXT, is_name INTEGER);
CREATE TABLE senses (
    headword TEXT, part TEXT, rank INTEGER, word TEXT, uses INTEGER, meaning INTEGER,
    PRIMARY KEY (headword, part, rank, word)
) WITHOUT ROWID;
CREATE TABLE irregulars (form TEXT, part TEXT, base TEXT, PRIMARY KEY (form, part, base)) WITHOUT ROWID;
CREATE TABLE endings (ending TEXT, part TEXT, replacement TEXT);
"""
_SENSES = """
SELECT word, part, rank, uses, text, related, is_name FROM senses JOIN meanings ON meaning = id
WHERE headword = ?1 AND ?2 IN (part, '') ORDER BY part, rank
"""


class Entry(NamedTuple):
    """One sense of one word."""

    word: str
    part: PartOfSpeech
    rank: int
    """Among the word's senses as this part of speech, from 0."""
    uses: int
    """In the texts that WordNet's makers tagged."""
    text: str
    related: str
    """Its synonyms, its field, and what it is a kind of."""
    is_name: bool
    """It is one person, place or thing."""


@dataclass(frozen=True)
class Contents:
    licence: str
    entries: Iterable[Entry]
    irregulars: Iterable[tuple[str, str, str]]
    """A form, its part of speech and its base."""
    endings: Iterable[tuple[str, str, str]]
    """A regular ending, its part of speech, and what the base has in its place."""


def dictionary_path() -> Path:
    """The dictionary's file. Its name has the format, so that releases do not overwrite each other's."""
    return home_folder() / "dictionary" / f"wordnet-{FORMAT}.sqlite"


def headword(term: str) -> str:
    """A term's search key: lower case, with no accents or hyphens."""
    letters = unaccented(term.encode("utf-8", "replace").decode()).lower()
    return " ".join(letters.replace("-", " ").split())


def write_dictionary(contents: Contents, path: Path) -> None:
    meanings: dict[tuple[str, str, bool], int] = {}
    senses = [
        (headword(e.word), e.part, e.rank, e.word, e.uses, meanings.setdefault(e[4:], len(meanings)))
        for e in contents.entries
    ]
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO about VALUES (?)", [contents.licence])
        database.executemany(
            "INSERT INTO meanings VALUES (?, ?, ?, ?)", ((n, *m) for m, n in meanings.items())
        )
        database.executemany("INSERT OR IGNORE INTO senses VALUES (?, ?, ?, ?, ?, ?)", sorted(senses))
        database.executemany("INSERT OR IGNORE INTO irregulars VALUES (?, ?, ?)", contents.irregulars)
        database.executemany("INSERT INTO endings VALUES (?, ?, ?)", contents.endings)


def entries_for(term: str, path: Path) -> list[Entry]:
    """The senses of a word and of its base forms. The list is empty if the file is missing or damaged."""
    form = headword(term)
    try:
        with closing(_opened(path)) as database:
            irregular = database.execute(
                "SELECT base, part FROM irregulars WHERE form = ?", [form]
            ).fetchall()
            regular = [
                (form.removesuffix(ending) + replacement, part)
                for ending, part, replacement in database.execute("SELECT * FROM endings")
                if form.endswith(ending) and not form.endswith("ss") and part not in dict(irregular).values()
            ]
            bases = [(form, ""), *irregular, *(base for base in regular if len(base[0]) > 1)]
            rows = [row for base in bases for row in database.execute(_SENSES, base)] or [
                row for base in _adjectives(form) for row in database.execute(_SENSES, (base, "adjective"))
            ]
    except sqlite3.Error:
        return []
    return list({row[4]: Entry(*row) for row in reversed(rows)}.values())[::-1]


def _adjectives(form: str) -> list[str]:
    """What an adverb or a noun may be made from. WordNet has "implacable", but not "implacably"."""
    endings = (("ly", ""), ("ly", "le"), ("ily", "y"), ("ally", ""), ("ness", ""), ("iness", "y"))
    return [form.removesuffix(end) + base for end, base in endings if form[_SHORTEST_STEM:].endswith(end)]


def headwords_like(word: str, path: Path) -> list[str]:
    """The headwords with the same first letter and about the same length, among which a typo is sought."""
    query = "SELECT DISTINCT headword FROM senses WHERE headword BETWEEN ?1 AND ?1 || '~'"
    try:
        with closing(_opened(path)) as database:
            rows = database.execute(
                f"{query} AND abs(length(headword) - ?2) < 3", (headword(word)[:1], len(word))
            )
            return [row[0] for row in rows]
    except sqlite3.Error:
        return []


def count_senses(path: Path) -> int:
    """Check the whole file and count its senses. Returns 0 if it is missing or damaged."""
    try:
        with closing(_opened(path)) as database:
            is_whole = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            return int(database.execute("SELECT count(*) FROM senses").fetchone()[0]) if is_whole else 0
    except sqlite3.Error:
        return 0


def _opened(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
