"""Names may be added, but none that the user docs have shown may go or change."""

import json
import os
import runpy
import subprocess
import sys
import zipfile

import pytest

import skimlight
from scripts.harness.support import ROOT
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.knowledge.store import open_knowledge
from skimlight.web.app import create_app
from tests.promises import WITH_LANGUAGES, WITH_NOTEBOOK
from tests.promises.surface import TEXT, offered, promised


def test_every_documented_name_is_still_offered():
    names = promised(WITH_LANGUAGES / "surface.txt") | promised(WITH_NOTEBOOK / "surface.txt")
    assert sorted(names - offered()) == []


@pytest.mark.parametrize(
    ("path", "request_", "status", "code"),
    [
        ("terms", {"json": {"paragraphs": [TEXT], "top": -1}}, 400, "bad-request"),
        ("terms", {"data": "{", "content_type": "application/json"}, 400, "bad-request"),
        ("lookup", {"json": {}}, 400, "bad-request"),
        ("terms", {"json": {}, "headers": {"Origin": "https://site.test"}}, 403, "forbidden"),
        ("nothing", {"json": {}}, 404, "not-found"),
        ("status", {"json": {}}, 405, "method-not-allowed"),
        ("terms", {"json": {"paragraphs": ["a" * 9 * 2**20]}}, 413, "too-large"),
        ("terms", {"data": "{}", "content_type": "text/plain"}, 415, "not-json"),
        ("read", {"json": {"name": "blank.txt", "data": "IA=="}}, 422, "empty"),
    ],
)
def test_errors_keep_their_status_and_code(path, request_, status, code):
    answer = create_app(KnowledgeProvider(open_knowledge())).test_client().post(f"/v1/{path}", **request_)
    assert (answer.status_code, answer.json["error"]["code"]) == (status, code)
    assert answer.json["error"]["message"]


def test_the_knowledge_that_is_passed_is_the_one_used(stored, tmp_path, monkeypatch):
    knowledge = open_knowledge()
    monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / "empty"))
    jobs = (skimlight.find_terms, skimlight.summarise_sections, skimlight.make_index)
    for job, given in (*((job, TEXT) for job in jobs), (skimlight.look_up, "glacier")):
        assert [notice.code for notice in job(given).notices] == ["no-index"]
        assert job(given, knowledge=knowledge).notices == ()


@pytest.mark.parametrize(
    ("arguments", "command"),
    [
        ([], ["skimlight", "serve", "--setup"]),
        (["test", "-k", "cache"], ["pytest", "-k", "cache"]),
        (["terms", "a b.pdf"], ["skimlight", "terms", "a b.pdf"]),
    ],
)
def test_the_run_script_installs_and_then_runs(arguments, command, monkeypatch):
    def start(line, **_):
        steps.append(line[1:])
        raise SystemExit

    steps, main = [], runpy.run_path(str(ROOT / "scripts" / "run.py"))["main"]
    monkeypatch.setitem(main.__globals__, "install", lambda _extras: steps.append("install"))
    monkeypatch.setattr(os, "execv", lambda _program, line: start(line))
    monkeypatch.setattr(subprocess, "call", start)
    with pytest.raises(SystemExit):
        main(arguments)
    assert steps == ["install", ["-m", *command]]


def test_the_extension_is_packed_for_both_stores(tmp_path):
    subprocess.run([sys.executable, "-m", "scripts.package_extension", tmp_path], cwd=ROOT, check=True)
    for browser, background in (("chrome", "service_worker"), ("firefox", "scripts")):
        (path,) = tmp_path.glob(f"skimlight-*-{browser}.zip")
        with zipfile.ZipFile(path) as archive:
            assert background in json.loads(archive.read("manifest.json"))["background"]
