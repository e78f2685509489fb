import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import psutil
import pytest

from scripts.harness.processes import serving, until
from skimlight.cli.progress import ProgressView
from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import choose_index
from skimlight.indexes.download.first_run import get_first_index, run_worker
from skimlight.indexes.progress import Progress
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.store import open_knowledge
from skimlight.knowledge.stored_provider import StoredKnowledge
from tests.indexes.dumps import build, litter


def test_the_first_run_answers_at_once_survives_a_kill_and_switches_over(mirror, tmp_path, home):
    mirror.faults.append("stall")
    size = len(mirror.files["/simple.parquet"])
    with serving(tmp_path) as server:
        until(lambda: server.ask("status")["download"]["done"])
        download = server.ask("status")["download"]
        assert (download["state"], download["done"], download["total"]) == ("downloading", size // 2, size)
        assert server.ask("terms", {"paragraphs": ["A glacier leaves a moraine."]})["terms"]
        assert "Downloading Simple English Wikipedia (157 MB)" in server.terminal()
        *_, worker = psutil.Process(server.process.pid).children(recursive=True)
        assert sys.platform == "win32" or worker.nice() >= 10
    until(lambda: has_ended(worker))

    with serving(tmp_path) as server:
        until(lambda: server.ask("status")["knowledge"]["articles"])
        assert server.ask("status")["download"] is None
        assert server.ask("lookup", {"term": "moraine"})["results"][0]["title"] == "Moraine"
        assert 'Using the index "simple": 2 articles' in server.terminal()
        until(lambda: not litter(home))
    assert mirror.ranges() == [None, f"bytes={size // 2}-"]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_server_starts_on_a_damaged_index_says_so_and_notices_a_new_one(mirror, tmp_path):
    build(tmp_path, name="old")
    (choose_index().index.folder / "phrase-keys.bin").write_bytes(b"x")
    with serving(tmp_path, "--offline") as server:
        status = server.ask("status")
        assert (status["notices"][0]["code"], status["download"]) == ("damaged-index", None)
        assert 'The index "old" is damaged: phrase-keys.bin has changed' in server.terminal()
        build(tmp_path, name="new")
        status = server.ask("status")
        assert (status["knowledge"]["name"], status["notices"]) == ("new", [])
    assert mirror.requests == []


def test_the_download_gives_way_to_an_index_that_the_user_builds(mirror, tmp_path):
    def build_meanwhile(progress):
        if progress.done and not mirror.resume.is_set():
            build(tmp_path, name="mine")
            mirror.resume.set()

    mirror.faults.append("stall")
    run_worker(build_meanwhile)
    assert open_knowledge().describe()["name"] == "mine"


def test_the_worker_passes_on_its_failure(mirror):
    mirror.files.clear()
    with pytest.raises(SkimlightError, match="HTTP 404"):
        run_worker(lambda _: None)


def attempts(*codes):
    """What is reported and slept when attempts fail with these codes, and the next one works."""
    waiting, reports, sleeps = [*codes, None], [], []

    def attempt(report):
        report(Progress("downloading", "Downloading"))
        if code := waiting.pop(0):
            raise SkimlightError(code, "No.")
        report(Progress("downloading", "Downloading", 10))

    with mock.patch("tenacity.nap.time", sleep=sleeps.append):
        get_first_index(lambda: bool(waiting), reports.append, attempt)
    return [progress.state for progress in reports], sleeps


def test_with_no_network_it_keeps_waiting_and_tries_again_later():
    assert attempts(*["unreachable"] * 3) == (["downloading", *["waiting"] * 3, "downloading"], [15, 30, 60])


def test_a_wrong_file_is_not_downloaded_over_and_over():
    assert attempts("wrong-checksum") == (["downloading", "failed"], [])


def test_the_terminal_says_a_thing_once(capsys):
    view = ProgressView()
    for _ in range(3):
        view(Progress("waiting", "No network."))
    assert capsys.readouterr().err == "No network.\n"


def test_each_index_is_wrapped_once_for_live_knowledge(tmp_path):
    wrapped = []

    def wrap(index):
        wrapped.append(index.size)
        return KnowledgeBase()

    provider = StoredKnowledge(SimpleNamespace(switched=lambda _: None), wrap)
    first = provider.current()
    assert provider.current() is first
    build(tmp_path)
    assert provider.current() is provider.current() is not first
    assert wrapped == [0, 2]


def test_download_libraries_stay_off_the_start_up_path():
    modules = (
        "skimlight.cli.root, skimlight.cli.progress, skimlight.knowledge.stored_provider, skimlight.web.app"
    )
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"requests", "arro3", "mwparserfromhell", "libzim", "filelock", "tenacity"}.intersection(
        loaded
    ) == set()
