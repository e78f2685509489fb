import fnmatch
import hmac
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from scripts.harness.notebook import change, keep, kept, saved
from scripts.harness.support import ROOT
from skimlight.install.extension_folder import extension_folder, firefox_zip
from skimlight.install.secret import SECRET_FILE, extension_secret, is_accepted, own_secret
from skimlight.notebook import store


def test_no_route_gives_or_changes_anything_without_the_secret(client):
    saved(keep("quokka", "A quokka is a wallaby.", topic="quokka"))
    right, before = f"Bearer {own_secret()}", store.notebook_path().read_bytes()
    callers = [
        ({}, 401),
        ({"Authorization": "Bearer "}, 401),
        ({"Authorization": f"Bearer {'0' * 64}", "Origin": "chrome-extension://another"}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Authorization": right, "Origin": "https://example.org"}, 403),
        ({"Authorization": right, "Host": "rebound.example.org"}, 403),
    ]
    body = {"changes": [change("forget", page="quokka")], "page": "quokka", "topic": "quokka"}
    rules = {rule.rule for rule in client.application.url_map.iter_rules() if "/notebook/" in rule.rule}
    assert "/v1/notebook/export" in rules
    for rule in rules - {"/v1/notebook/hello"}:
        for headers, status in callers:
            response = client.post(rule, json=body, headers=headers)
            assert (response.status_code, list(response.json)) == (status, ["error"])
        assert client.options(rule, json=body).data == b""
    assert store.notebook_path().read_bytes() == before and kept("quokka")


def test_the_server_proves_its_secret_for_its_own_port_only(client):
    secret, nonce = own_secret(), "n" * 16
    answer = client.post(
        "/v1/notebook/hello",
        json={"nonce": nonce},
        headers={"Host": "localhost:1"},
        environ_overrides={"SERVER_PORT": "7411"},
    )
    proofs = [
        hmac.new(secret.encode(), f"{port} {nonce}".encode(), "sha256").hexdigest() for port in (7411, 1)
    ]
    assert [proof in answer.json["proofs"] for proof in proofs] == [True, False]
    assert secret not in answer.text


@pytest.mark.skipif(os.name == "nt", reason="files have no such mode")
def test_a_secret_that_others_could_read_is_replaced(home):
    exposed = own_secret()
    (home / "notebook" / SECRET_FILE).chmod(0o644)
    assert not is_accepted(exposed)
    assert own_secret() != exposed


def test_an_installed_extension_gets_the_secret_with_nothing_to_paste(tmp_path, monkeypatch):
    package = tmp_path / "site-packages" / "skimlight"
    (package / "extension_files").mkdir(parents=True)
    shutil.copy(ROOT / "extension" / "manifest.json", package / "extension_files")
    for module in ("layout", "extension_folder"):
        monkeypatch.setattr(f"skimlight.install.{module}.PACKAGE", package)
    folder = extension_folder()
    with zipfile.ZipFile(firefox_zip(folder)) as archive:
        files = archive.read(SECRET_FILE), (extension_folder() / SECRET_FILE).read_bytes()
    assert all(is_accepted(json.loads(file)["secret"]) for file in files)


def test_a_checkouts_secret_is_private_ignored_and_not_web_accessible():
    assert is_accepted(extension_secret())
    assert SECRET_FILE + "*" in (ROOT / ".gitignore").read_text().split()
    manifest = json.loads((ROOT / "extension" / "manifest.json").read_bytes())
    patterns = [pattern for entry in manifest["web_accessible_resources"] for pattern in entry["resources"]]
    assert not [pattern for pattern in patterns if fnmatch.fnmatch(SECRET_FILE, pattern.lstrip("/"))]


def test_the_wheel_has_the_extension_but_not_the_secret(tmp_path):
    extension_secret()
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = wheel.namelist()
    assert {f"skimlight/extension_files/{name}" for name in ("manifest.json", "vendor/pdfjs/LICENSE")} <= set(
        names
    )
    assert not [name for name in names if "notebook-secret" in name]
