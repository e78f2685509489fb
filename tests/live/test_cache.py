import os
import sqlite3
import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from skimlight.cli.root import skimlight
from skimlight.knowledge.live.cache import KEPT_SECONDS, REPAIRED, AnswerCache


def execute(cache, statement):
    with closing(sqlite3.connect(cache.path, isolation_level=None)) as database:
        database.execute(statement)


@pytest.fixture
def cache():
    cache = AnswerCache()
    cache.put("a", {"n": 1})
    return cache


def test_the_oldest_answers_make_room():
    cache = AnswerCache(largest=100_000)
    for number in range(40):
        cache.put(str(number), {"text": os.urandom(5000).hex()})
        assert cache.path.stat().st_size <= 100_000
    assert cache.get("39")
    assert cache.get("0") is None


def test_answers_expire(cache):
    assert cache.get("a") == {"n": 1}
    execute(cache, f"UPDATE answers SET stored = {time.time() - KEPT_SECONDS - 1}")
    assert cache.get("a") is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda cache: cache.path.write_bytes(b"not a database " * 500),
        lambda cache: os.truncate(cache.path, 5000),
        lambda cache: execute(cache, "UPDATE answers SET body = x'00ff'"),
        lambda cache: execute(cache, "DROP TABLE answers"),
    ],
)
def test_a_damaged_cache_says_so_and_starts_again(cache, damage):
    damage(cache)
    assert (cache.get("a"), cache.notices) == (None, (REPAIRED,))
    cache.put("a", {"n": 2})
    assert cache.get("a") == {"n": 2}


def test_a_later_releases_cache_is_left_alone(cache):
    execute(cache, "PRAGMA user_version = 2")
    before = cache.path.read_bytes()
    cache.put("b", {})
    assert (cache.get("a"), cache.notices, cache.path.read_bytes()) == (None, (), before)


def test_a_folder_with_an_awkward_name(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "Zoë's #1 50% data"))
    AnswerCache().put("a", {"n": 1})
    assert AnswerCache().get("a") == {"n": 1}


def test_the_commands_show_and_clear_it(cache):
    assert "answers: 1 " in CliRunner().invoke(skimlight, ["cache"]).output
    assert CliRunner().invoke(skimlight, ["cache", "clear"]).exit_code == 0
    assert not cache.path.exists()
    assert "answers: 0" in CliRunner().invoke(skimlight, ["cache"]).output
