import json
import os
import shutil
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from scripts.harness.processes import COMMAND, running, until
from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import choose_index, pointer_path, stored_indexes
from skimlight.knowledge.store import open_knowledge
from tests.indexes.dumps import build, json_lines, litter

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, limits or modes")
DAMAGE = {
    "emptied": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "overwritten": lambda content: bytes(byte ^ 0x55 for byte in content),
    "other json": lambda content: b"[1]",
}


def codes(knowledge):
    return [notice.code for notice in knowledge.notices()]


def test_knowledge_is_the_same_object_until_the_index_changes(tmp_path, kb):
    nothing = open_knowledge()
    assert open_knowledge() is nothing
    build(tmp_path, name="first")
    first = open_knowledge()
    assert (first.size, open_knowledge()) == (2, first)
    kb("use", "first")
    assert open_knowledge() is first
    build(tmp_path, name="second")
    assert open_knowledge().describe()["name"] == "second"
    assert first.article("Glacier")


def test_build_list_use_and_remove(tmp_path, home, kb):
    def listed():
        return [(i["name"], i["in_use"]) for i in json.loads(kb("list", "--json").stdout)["indexes"]]

    (file := tmp_path / "my wiki.jsonl").write_bytes(json_lines())
    assert '"my-wiki" is now in use: 2 articles' in kb("build", file).stdout
    kb("build", file)
    kb("build", "-", "--name", "piped", input=json_lines())
    kb("build", file, "--name", "piped")
    assert listed() == [("piped", True), ("my-wiki-2", False), ("my-wiki", False)]
    kb("use", "my-wiki")
    assert "* my-wiki " in kb("list").stdout
    assert "Choose from: piped, my-wiki-2, my-wiki." in kb("remove", "other").stderr
    assert '"piped" is in use' in kb("remove", "my-wiki").stdout
    kb("remove", "piped")
    kb("remove", "my-wiki-2")
    assert (listed(), codes(open_knowledge()), litter(home)) == ([], ["no-index"], [])


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damage_to_any_file_is_reported_and_another_index_stands_in(tmp_path, damage):
    build(tmp_path, name="older")
    build(tmp_path, name="newer")
    folder = choose_index().index.folder
    files = [path for path in folder.rglob("*") if path.is_file() and path.stat().st_size]
    assert len(files) > 10
    for path in files:
        content = path.read_bytes()
        path.write_bytes(damage(content))
        knowledge = open_knowledge()
        assert (knowledge.describe()["name"], codes(knowledge)) == ("older", ["damaged-index"]), path.name
        assert open_knowledge() is knowledge
        path.write_bytes(content)
    assert (open_knowledge().describe()["name"], codes(open_knowledge())) == ("newer", [])


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_pointer_loses_no_index(tmp_path, kb, damage):
    build(tmp_path)
    pointer_path().write_bytes(damage(pointer_path().read_bytes()))
    assert (open_knowledge().size, codes(open_knowledge())) == (2, ["damaged-index"])
    kb("use", "test")
    assert codes(open_knowledge()) == []


def test_a_vanished_index_leaves_the_bundled_vectors(tmp_path):
    build(tmp_path)
    shutil.rmtree(choose_index().index.folder)
    assert codes(open_knowledge()) == ["damaged-index", "no-index"]


def test_a_thorough_check_finds_rot_that_left_the_date_alone(tmp_path, kb):
    build(tmp_path)
    path = choose_index().index.folder / "text.bin"
    before = path.stat()
    path.write_bytes(path.read_bytes().upper())
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "damaged" not in kb("list").output
    assert "text.bin has changed" in kb("list", "--check").output
    assert "damaged-index" in codes(open_knowledge())
    assert kb("use", "test").exit_code == 1
    assert kb("remove", "test").exit_code == 0


def test_a_copied_home_opens(tmp_path, home, monkeypatch):
    build(tmp_path)
    shutil.copytree(home, tmp_path / "a cöpy", copy_function=shutil.copyfile)
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "a cöpy"))
    assert (open_knowledge().size, codes(open_knowledge())) == (2, [])


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    build(tmp_path)
    (choose_index().index.folder / "index.json").write_text('{"format": 3}')
    assert "Upgrade Skimlight" in open_knowledge().notices()[0].message


@posix_only
def test_stored_files_are_private(tmp_path, home):
    build(tmp_path)
    open_knowledge()
    assert [p.name for p in (home, *home.rglob("*")) if stat.S_IMODE(p.stat().st_mode) & 0o077] == []


def test_two_builds_at_once_both_finish(tmp_path, home):
    meeting = threading.Barrier(2, timeout=60)

    def run(name):
        (folder := tmp_path / name).mkdir()
        return build(folder, report=lambda _: meeting.wait()).name

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(run, "ab")) == ["test", "test-2"]
    assert [index.problem for index in stored_indexes(thorough=True)] == [None, None]
    assert litter(home) == []


@posix_only
@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_a_killed_build_leaves_the_index_whole_and_no_litter(tmp_path, home, kb, how):
    build(tmp_path)
    before = open_knowledge()
    (file := tmp_path / "long.jsonl").write_bytes(json_lines() * 100_000)
    with running("kb", "build", file, stderr=subprocess.DEVNULL) as process:
        until(lambda: list(home.glob("indexes/work-*/index/articles/meta.json")))
        kb("list")
        assert litter(home), "a living build's folder was swept"
        getattr(process, how)()
        assert process.wait() != 0
    if how == "kill":
        kb("list")
    assert (open_knowledge(), litter(home)) == (before, [])


def test_a_build_that_cannot_fit_does_not_start(tmp_path, home, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10))
    with pytest.raises(SkimlightError, match=r"needs about .* is free"):
        build(tmp_path)
    assert litter(home) == []


@posix_only
def test_running_out_of_room_midway_leaves_the_index_whole(tmp_path, home):
    build(tmp_path)
    before = open_knowledge()
    (file := tmp_path / "long.jsonl").write_bytes(json_lines() * 500)
    with_small_files = ["sh", "-c", 'ulimit -f 128 && exec "$@"', "sh"]
    result = subprocess.run(
        [*with_small_files, *COMMAND, "kb", "build", file], capture_output=True, text=True
    )
    assert "is full. Free some space" in result.stderr
    assert (result.returncode, open_knowledge(), litter(home)) == (1, before, [])
