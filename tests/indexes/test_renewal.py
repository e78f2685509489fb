"""An index whose search files are in a format that the installed tantivy no longer reads."""

import re
import shutil
import threading
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from scripts.harness.processes import until
from skimlight.indexes import renewal
from skimlight.indexes.catalogue import choose_index, pointer_path, stored_indexes
from skimlight.indexes.checksums import seal_files
from skimlight.indexes.manifest import write_manifest
from skimlight.knowledge import renewals
from skimlight.knowledge.store import open_knowledge
from skimlight.knowledge.stored_provider import StoredKnowledge
from tests.indexes.dumps import build, json_lines, litter

TEXTS = {"Ice": "Ice is frozen water.\n\nIt floats on a lake.", "Glacier": "A glacier is slow ice."}


def age(index, **changes):
    """Mark the search files as of tantivy's first format, as if they had been written so."""
    for path in (index.folder / "articles").iterdir():
        path.write_bytes(re.sub(rb'(?<="index_format_version":)\d', b"1", path.read_bytes()))
    seals = {name: seal for name, seal in seal_files(index.folder).items() if name != "index.json"}
    write_manifest(index.folder, replace(index.manifest, files=seals, **changes))


def answers(knowledge):
    others = knowledge.without("Glacier")
    return (
        (knowledge.size, knowledge.notices(), knowledge.article("glacier"), knowledge.count("ice")),
        (knowledge.suggestions("gla", 5), [context.title for context in others.contexts("ice")]),
    )


@pytest.fixture
def expected(tmp_path):
    """What an index answered before it aged."""
    build(tmp_path, json_lines(TEXTS), name="simple")
    before = answers(open_knowledge())
    age(choose_index().index)
    assert stored_indexes()[0].problem.code == "outdated-index"
    return before


@pytest.mark.parametrize("has_pointer", [True, False])
def test_it_opens_and_answers_as_before(expected, home, has_pointer):
    if not has_pointer:
        pointer_path().unlink()
    assert answers(open_knowledge()) == expected
    assert ([index.problem for index in stored_indexes(thorough=True)], litter(home)) == ([None], [])


@pytest.mark.parametrize("command", [("get",), ("use", "simple")])
def test_get_and_use_rebuild_it_without_a_download(mirror, expected, kb, command):
    assert "Rebuilding the search files" in kb(*command).stderr
    assert (choose_index().problem, mirror.requests) == (None, [])


def test_a_server_carries_on_during_a_long_rebuild_and_downloads_nothing(mirror, expected, monkeypatch):
    monkeypatch.setattr(renewals, "_PATIENCE_SECONDS", 0)
    go, write = threading.Event(), renewal._write_search
    monkeypatch.setattr(renewal, "_write_search", lambda *arguments: go.wait() and write(*arguments))
    monkeypatch.setattr(StoredKnowledge, "_watch", lambda _: None)
    provider = StoredKnowledge(mock.Mock(), None)
    provider.start()
    assert "rebuilds them" in provider.current().notices()[0].message
    assert provider.download() is None
    go.set()
    until(lambda: open_knowledge().size)


def test_a_rebuild_that_fails_says_why(expected, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert "Free some space" in open_knowledge().notices()[0].message


def test_a_crash_during_the_swap_loses_nothing(expected, kb, monkeypatch):
    rename = Path.rename
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", lambda old, new: 1 / 0 if "fresh" in old.parts else rename(old, new))
        assert kb("use", "simple").exit_code
    assert answers(open_knowledge()) == expected


def test_format_1_has_no_other_copy_of_its_text_so_get_replaces_it(mirror, tmp_path, kb):
    build(tmp_path, name="simple")
    age(choose_index().index, format=1)
    assert "Replace it with `skimlight kb get`" in open_knowledge().notices()[0].message
    kb("get")
    assert (len(mirror.requests), open_knowledge().size) == (1, 2)
