"""An index that rots, is removed under a server, or lies where nothing can be written."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

import skimlight
from scripts.harness.processes import COMMAND, serving, until
from skimlight import library
from skimlight.cli import root
from skimlight.indexes import article_index, checksums
from skimlight.indexes.catalogue import choose_index
from skimlight.knowledge import store
from skimlight.knowledge.stored_provider import StoredKnowledge
from skimlight.web.app import create_app
from tests.indexes.dumps import TEXTS, build, json_lines

BODY = {"paragraphs": list(TEXTS.values()), "term": "glacier", "context": "Ice creeps.", "prefix": "gla"}
ROUTES = ("terms", "sections", "lookup", "suggest", "explain")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's modes and memory maps")


def rot(path, change=lambda content: b"\xff" * len(content)):
    """In place, leaving the size and the date."""
    before, content = path.stat(), change(path.read_bytes())
    with path.open("r+b") as file:
        file.write(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def file_of(pattern):
    return next(choose_index().index.folder.rglob(pattern))


def new_provider():
    return StoredKnowledge(SimpleNamespace(switched=lambda _: None), None)


def codes(answer):
    return [notice["code"] for notice in answer["notices"]]


@pytest.mark.parametrize("opened", [True, False], ids=["while open", "before opening"])
@pytest.mark.parametrize(
    "pattern",
    ["*.store", "*.term", "text.bin", "passage-articles.bin", "phrase-starts.bin", "phrase-contexts.bin"],
)
def test_a_request_that_meets_rot_is_answered_by_the_stand_in(tmp_path, pattern, opened):
    build(tmp_path, name="spare")
    build(tmp_path, name="rotten")
    provider = new_provider() if opened else None
    rot(file_of(pattern))
    client = create_app(provider or new_provider()).test_client()
    assert [client.post(f"/v1/{route}", json=BODY).status_code for route in ROUTES] == [200] * len(ROUTES)
    status = client.get("/v1/status").json
    assert (status["knowledge"]["name"], codes(status)) == ("spare", ["damaged-index"])


@pytest.mark.parametrize("route", ["terms", "explain"])
def test_another_languages_index_has_a_stand_in_too(tmp_path, route):
    text = "Ein Gletscher ist eine Masse aus Eis, die langsam zu Tal fließt."
    for name in ("spare", "rotten"):
        build(tmp_path, json_lines({"Gletscher": text}), name=name, language="de")
    rot(choose_index("de").index.folder / "phrase-contexts.bin")
    body = {"paragraphs": [text], "term": "Gletscher", "language": "de"}
    answer = create_app(new_provider()).test_client().post(f"/v1/{route}", json=body).json
    assert '"spare" is in use' in answer["notices"][0]["message"]


def test_a_function_names_the_damage_and_the_next_call_does_without(tmp_path):
    build(tmp_path)
    rot(file_of("phrase-contexts.bin"))
    with pytest.raises(skimlight.SkimlightError, match=r"phrase-contexts\.bin has changed") as failure:
        skimlight.explain_term("glacier")
    assert failure.value.code == skimlight.find_terms(BODY).notices[0].code == "damaged-index"


def test_a_failure_far_from_the_index_is_blamed_on_it_only_if_it_is_damaged(tmp_path, monkeypatch):
    def command():
        return CliRunner().invoke(root.skimlight, ["terms", "-"], input=TEXTS["Glacier"])

    build(tmp_path)
    monkeypatch.setattr(library, "key_terms", lambda *_: 1 / 0)
    assert isinstance(command().exception, ZeroDivisionError)
    rot(file_of("passage-vectors.bin"))
    assert "passage-vectors.bin has changed" in command().stderr


def test_the_server_finds_rot_that_fails_no_request(tmp_path):
    build(tmp_path)
    rot(file_of("passage-vectors.bin"))
    with serving(tmp_path) as server:
        until(lambda: "damaged-index" in codes(server.ask("status")))


def test_rot_is_remembered_where_no_date_can_be_set(tmp_path, monkeypatch):
    build(tmp_path)
    provider = new_provider()
    rot(file_of("phrase-contexts.bin"))
    monkeypatch.setattr(checksums.os, "utime", lambda *_, **__: None)
    client = create_app(provider).test_client()
    assert "damaged-index" in codes(client.post("/v1/terms", json=BODY).json)
    monkeypatch.setattr(checksums, "_crc32", None)
    assert store.open_knowledge().size == 0


@linux_only
@pytest.mark.parametrize("knowledge", ["local", "live"])
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_removed_index_is_closed(tmp_path, kb, knowledge, language):
    def held():
        with suppress(OSError):
            files = [str(link.readlink()) for link in Path(f"/proc/{server.process.pid}/fd").iterdir()]
            files += [region.path for region in psutil.Process(server.process.pid).memory_maps()]
            return [file for file in files if "/indexes/" in file and str(tmp_path) in file]
        return True

    build(tmp_path, language=language)
    with serving(tmp_path, "--knowledge", knowledge) as server:
        for route in ROUTES:
            server.ask(route, BODY | {"language": language})
        assert held()
        kb("remove", "test")
        until(lambda: not held())


@linux_only
def test_a_job_that_outlasts_its_index_lets_it_go(tmp_path, kb, monkeypatch):
    def remove_first(*arguments):
        kb("remove", "test")
        provider.current()
        return summaries(*arguments)

    build(tmp_path)
    provider, summaries = new_provider(), library.summaries
    monkeypatch.setattr(library, "summaries", remove_first)
    assert create_app(provider).test_client().post("/v1/sections", json=BODY).status_code == 200
    assert not [region for region in psutil.Process().memory_maps() if str(tmp_path) in region.path]


@contextmanager
def without_permission(home, taken):
    """Gives a way to run commands that these modes bind, as they do not bind root."""
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("root ignores modes, and setpriv is missing")
    bound = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    modes = {path: path.stat().st_mode for path in (home, *home.rglob("*"))}
    for path, mode in reversed(modes.items()):
        path.chmod(mode & ~taken)
    try:
        yield lambda *words: subprocess.run([*bound, *COMMAND, *words], capture_output=True, text=True)
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


@linux_only
def test_a_read_only_data_folder_serves_its_index(tmp_path, home):
    build(tmp_path)
    with without_permission(home, 0o222) as run:
        assert "Could not write" in run("kb", "use", "test").stderr
        answer = json.loads(run("lookup", "glacier", "--json").stdout)
        assert (answer["results"][0]["title"], answer["notices"]) == ("Glacier", [])
        assert run("extension").returncode == 0


@linux_only
@pytest.mark.parametrize("closed", ["articles", "data folder"])
def test_files_that_may_not_be_read_are_not_called_damaged(tmp_path, home, closed):
    build(tmp_path)
    with without_permission(home if closed == "data folder" else file_of(closed), 0o777) as run:
        said = run("kb", "list", "--check").stderr, run("lookup", "glacier").stderr
    assert [("no permission to read" in text, "damaged" in text) for text in said] == [(True, False)] * 2


def test_with_no_links_either_the_cause_is_named(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError("A required privilege is not held by the client")

    build(tmp_path)
    monkeypatch.setattr(article_index, "_can_lock", lambda _: False)
    monkeypatch.setattr(Path, "symlink_to", refuse)
    notice = store.open_knowledge().notices()[0]
    assert (notice.code, "read-only" in notice.message) == ("unreadable-index", True)
