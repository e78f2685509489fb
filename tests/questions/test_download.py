"""Getting the model, from a hub on loopback or from a folder."""

import psutil
import pytest
from click.testing import CliRunner
from filelock import FileLock

from scripts.harness.processes import until
from scripts.harness.question_model import mock_hub, real_model
from skimlight import SkimlightError
from skimlight.cli.root import skimlight
from skimlight.install.checks import check_model
from skimlight.models import reranker
from skimlight.questions.download import get_model


@pytest.fixture
def hub(monkeypatch):
    with mock_hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        monkeypatch.setenv("HF_TOKEN", "the-users-secret")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("SKIMLIGHT_OFFLINE")
        yield hub


def status(client):
    return client.get("/v1/status").json["model"]


def stored(home):
    return sorted(path.name for path in home.rglob("*") if path.is_file() and path.name != "lock")


def workers():
    return [child for child in psutil.Process().children() if "hub_worker" in " ".join(child.cmdline())]


def test_it_comes_only_when_asked_for_shows_progress_and_can_be_cancelled(client, hub, home):
    body = {"paragraphs": ["Ice is cold."], "question": "Is ice cold?"}
    assert client.post("/v1/ask", json=body).json["notices"][0]["code"] == "no-model"
    assert (status(client)["installed"], status(client)["download"], hub.requests) == (False, None, [])

    hub.flowing.clear()
    assert client.post("/v1/model", json={}).json["download"]["state"] == "downloading"
    client.post("/v1/model", json={})
    until(lambda: status(client)["download"]["done"] > 2**21)
    assert (status(client)["download"]["total"], len(workers())) == (status(client)["download_bytes"], 1)
    assert client.post("/v1/model/cancel", json={}).json["download"] is None
    assert (stored(home), workers()) == ([], [])

    hub.flowing.set()
    client.post("/v1/model", json={})
    until(lambda: status(client)["download"] is None)
    assert client.post("/v1/ask", json=body).json["reranked"]
    client.post("/v1/model/cancel", json={})
    assert (status(client)["installed"], stored(home)) == (True, sorted(reranker.FILES))
    assert all(reranker.REVISION in path for path, _ in hub.requests)
    assert "the-users-secret" not in str(hub.requests)


@pytest.mark.parametrize(
    ("files", "words"), [({}, "HTTP 404"), (dict.fromkeys(reranker.FILES, b"<html>Sign in"), "SHA-256")]
)
def test_a_failed_download_gives_its_cause_and_keeps_nothing(client, hub, home, files, words):
    hub.files = files
    client.post("/v1/model", json={})
    until(lambda: status(client)["download"]["state"] == "failed")
    assert words in status(client)["download"]["message"]
    assert stored(home) == []


def test_offline_nothing_is_requested(client, hub, monkeypatch):
    monkeypatch.setenv("SKIMLIGHT_OFFLINE", "1")
    answer, run = client.post("/v1/model", json={}).json, CliRunner().invoke(skimlight, ["model"])
    assert (answer["offline"], answer["download"]["state"], run.exit_code) == (True, "failed", 1)
    assert "skimlight model FOLDER" in run.output
    assert hub.requests == []


def test_a_folder_installs_it_and_mends_what_doctor_finds():
    def verdict():
        return next(check_model()).verdict

    assert verdict() == "note"
    assert "is ready" in CliRunner().invoke(skimlight, ["model", str(real_model())]).output
    assert verdict() == "ok"
    (reranker.model_folder() / "model.safetensors").write_bytes(b"")
    assert verdict() == "FAIL"
    get_model(real_model())
    assert verdict() == "ok"


def test_a_folder_with_other_files_is_refused(tmp_path, home):
    (tmp_path / "model.safetensors").write_bytes(b"another model")
    with pytest.raises(SkimlightError, match=r"no tokenizer\.json or model\.safetensors with the expected"):
        get_model(tmp_path)
    assert stored(home) == []


def test_two_processes_do_not_download_at_once(home):
    (home / "models").mkdir(parents=True)
    with FileLock(home / "models" / "lock"), pytest.raises(SkimlightError, match="Another Skimlight"):
        get_model()
