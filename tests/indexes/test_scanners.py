"""Windows refuses to move or delete a file that a virus scanner holds. Here the calls are made to refuse."""

import math
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from skimlight.indexes.catalogue import stored_indexes
from skimlight.knowledge.store import open_knowledge
from tests.indexes.dumps import build, json_lines, litter


@pytest.fixture
def scanner(monkeypatch, pauses):
    """It holds the files whose names begin so, against one kind of call, for a number of tries."""
    state = SimpleNamespace(refusals=0)

    def hold(call, beginning, tries=math.inf):
        real, state.refusals = getattr(Path, call), tries

        def refusing(path, *arguments, **options):
            if path.name.startswith(beginning) and state.refusals and os.path.lexists(path):
                state.refusals -= 1
                raise PermissionError(13, "Access is denied")
            return real(path, *arguments, **options)

        monkeypatch.setattr(Path, call, refusing)
        return state

    return hold


@pytest.mark.parametrize(
    "held", [("rename", "index"), ("replace", "in-use"), ("replace", "index.json"), ("unlink", "bucket")]
)
def test_a_build_waits_for_a_scanner(scanner, tmp_path, home, held):
    state = scanner(*held, tries=4)
    build(tmp_path)
    assert (state.refusals, open_knowledge().size, litter(home)) == (0, 2, [])


def test_an_index_that_stays_held_is_kept_and_the_cure_works(scanner, tmp_path, home, kb):
    build(tmp_path, name="old")
    state = scanner("rename", "index")
    assert "run `skimlight kb use new`" in kb("build", "-", "--name", "new", input=json_lines()).stderr
    kb("list")
    assert open_knowledge().describe()["name"] == "old"
    state.refusals = 0
    assert kb("use", "new").exit_code == 0
    assert (open_knowledge().describe()["name"], litter(home)) == ("new", [])


def test_a_held_download_is_neither_fetched_nor_built_twice(scanner, mirror, home, kb):
    state = scanner("rename", "index")
    assert all("virus scanner" in kb("get").stderr for _ in range(2))
    state.refusals = 0
    assert kb("get").exit_code == 0
    assert (len(mirror.requests), len(stored_indexes()), litter(home)) == (1, 1, [])


def test_a_download_that_cannot_be_deleted_fails_nothing(scanner, mirror, kb):
    scanner("unlink", "simple.parquet")
    assert (kb("get").exit_code, open_knowledge().size) == (0, 2)


def test_removing_waits_too(scanner, tmp_path, kb):
    build(tmp_path)
    scanner("rename", "index", tries=3)
    assert (kb("remove", "test").exit_code, stored_indexes()) == (0, [])
