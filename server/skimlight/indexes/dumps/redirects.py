"""Redirects, kept on disk during a build: Wikipedia has more of them than articles."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

_MOST_ALIASES = 1000
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE redirects (title TEXT, target TEXT, PRIMARY KEY (target, title)) WITHOUT ROWID;
"""
# A redirect may lead to another. UNION drops repeats, so a loop ends.
_LEADING_TO = """
    WITH RECURSIVE names(name) AS (
        VALUES (:title) UNION SELECT title FROM redirects JOIN names ON target = name LIMIT :most + 1
    )
    SELECT name FROM names WHERE name != :title
"""


class Redirects:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.executescript(_SCHEMA)

    def add(self, redirects: Iterable[tuple[str, str]], disambiguation_suffix: str) -> None:
        # A redirect that ends so would make "Mercury" a name of whatever it leads to.
        named = (pair for pair in redirects if not pair[0].endswith(disambiguation_suffix))
        self._database.executemany("INSERT OR IGNORE INTO redirects VALUES (?, ?)", named)
        self._database.commit()

    def leading_to(self, title: str) -> list[str]:
        """List the titles that redirect to `title`, directly or through a chain."""
        if not self._database.total_changes:
            return []
        parameters = {"title": title.encode("utf-8", "replace").decode(), "most": _MOST_ALIASES}
        return [name for (name,) in self._database.execute(_LEADING_TO, parameters)]

    def close(self) -> None:
        self._database.close()
