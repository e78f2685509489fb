"""Routes, fields, codes, commands, flags and Python names may be added, but none may go or change."""

import json
import os
import runpy
import subprocess
import sys
import zipfile

import pytest

import skimlight
from scripts.harness.support import ROOT
from skimlight.knowledge.store import open_knowledge
from tests.promises import RELEASED
from tests.promises.surface import TEXT, surface

# The one default that has moved, with what stands in its place. `esa` can still be asked for.
NEW_DEFAULTS = {
    "command skimlight terms --relatedness defaults to esa": (
        "command skimlight terms --relatedness defaults to vectors"
    ),
    "python skimlight.find_terms(relatedness='esa') by name": (
        "python skimlight.find_terms(relatedness='vectors') by name"
    ),
}


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_all_that_was_released_is_still_there(stored, release):
    lines = (RELEASED.with_name(release) / "surface.txt").read_text("utf-8").splitlines()
    released = {NEW_DEFAULTS.get(line, line) for line in lines}
    assert sorted(released - surface()) == []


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
        ([], ["skimlight", "serve"]),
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
