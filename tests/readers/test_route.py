import base64
import tempfile

import pytest

from skimlight.document import limits
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.app import create_app
from tests.readers import paper
from tests.readers.producers import FOLDER

PDF = (FOLDER / "groff.pdf").read_bytes()


@pytest.fixture
def client():
    return create_app(KnowledgeProvider(KnowledgeBase())).test_client()


def post(client, data, name="paper.pdf", **options):
    return client.post("/v1/read", json={"name": name, "data": base64.b64encode(data).decode()}, **options)


def post_bytes(client, data, **options):
    return client.post("/v1/read?name=a.pdf", data=data, content_type="application/octet-stream", **options)


def test_the_answer_can_be_sent_on_for_terms_with_pages(client):
    document = post(client, PDF).json
    assert document["title"] == paper.TITLE
    terms = client.post("/v1/terms", json=document).json["terms"]
    assert {span["page"] for term in terms for span in term["spans"]} >= {1, 2, 3}


def test_a_file_may_be_larger_than_other_requests_and_nothing_is_written(client, tmp_path, monkeypatch):
    body = b'{"data": "%s"}' % base64.b64encode(PDF + b" " * limits.MAX_REQUEST_BYTES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    for name in ("TMPDIR", "TEMP", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    assert client.post("/v1/read", data=body, content_type="application/json").status_code == 200
    assert client.post("/v1/terms", data=body, content_type="application/json").status_code == 413
    assert not list(tmp_path.iterdir())


def test_a_file_may_be_sent_as_its_bytes_but_not_by_a_web_page_or_to_another_route(client):
    def send(route="read?name=a.md", kind="application/octet-stream", **headers):
        return client.post(f"/v1/{route}", data=b"Some *ice*.", content_type=kind, headers=headers)

    assert send().json["sections"][0]["paragraphs"] == ["Some ice."]
    assert send(Origin="https://page.test").status_code == 403
    assert [send(kind=kind).status_code for kind in ("text/plain", "multipart/form-data", None)] == [415] * 3
    assert send("terms").status_code == 415


@pytest.mark.parametrize("send", [post, post_bytes])
def test_a_file_over_the_limit_is_refused_unread(client, send):
    length = {"CONTENT_LENGTH": str(2 * limits.MAX_FILE_BYTES)}
    answer = send(client, b"", environ_overrides=length)
    assert (answer.status_code, "200 MB" in answer.json["error"]["message"]) == (413, True)


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"data": 5},
        {"data": "é"},
        {"data": "data:;base64,QQ=="},
        {"data": "QQ==", "name": 1},
        {"data": "QQ==", "x": [[]] * 20_000},
    ],
)
def test_a_malformed_request_is_a_400(client, body):
    assert client.post("/v1/read", json=body).status_code == 400


def test_an_unreadable_file_is_a_422(client):
    answer = post(client, PDF[:300])
    assert (answer.status_code, answer.json["error"]["code"]) == (422, "damaged")


def test_the_name_is_never_opened(client):
    assert post(client, b"", str(FOLDER / "groff.pdf")).json["error"]["code"] == "empty"


@pytest.mark.parametrize("word", ["ice", "лёд"])
def test_every_answer_is_small_enough_to_send_on(word, monkeypatch):
    monkeypatch.setattr(limits, "MAX_REQUEST_BYTES", 20_000)
    client = create_app(KnowledgeProvider(KnowledgeBase())).test_client()
    fits, too_long = (
        post(client, f"{word} ".encode() * (size // len(f"{word} ".encode())), "a.txt")
        for size in (15_000, 21_000)
    )
    assert client.post("/v1/terms", data=fits.data, content_type="application/json").status_code == 200
    assert (too_long.status_code, "Split it" in too_long.json["error"]["message"]) == (413, True)
