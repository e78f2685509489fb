import pytest

from scripts.harness.wiki import PAGE
from skimlight.document import Span, limits
from skimlight.document.json_form import document_json
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.app import create_app

BODY = document_json(PAGE)


@pytest.fixture
def client(index):
    return create_app(KnowledgeProvider(index)).test_client()


def text_at(span):
    return PAGE.text_at(Span(span["section"], span["paragraph"], span["start"], span["end"]))


def test_terms(client):
    answer = client.post("/v1/terms", json=BODY | {"id": "a", "top": 3, "unknown": 1}).json
    assert (answer["id"], len(answer["terms"]), answer["notices"]) == ("a", 3, [])
    assert answer["terms"][0]["key"] == "glacier"
    assert [text_at(span) for span in answer["terms"][0]["spans"]] == ["glacier", "Glaciers", "glacier"]
    assert all(text_at(mark) == mark["text"] for mark in answer["highlights"])


def test_sections_in_parts_add_up_to_the_whole(client):
    whole = client.post("/v1/sections", json=BODY).json["sections"]
    part = client.post("/v1/sections", json=BODY | {"only": [5]}).json["sections"]
    assert [section["heading"] for section in part] == [section.heading for section in PAGE.sections]
    assert part[5] == whole[5]
    assert [bool(section["phrases"]) for section in part] == [False] * 5 + [True, False]


def test_spans_have_pages_if_the_document_has(client):
    pages = [
        {"number": 4, "section": 0, "paragraph": 0, "start": 0},
        {"number": 5, "section": 3, "paragraph": 0, "start": 0},
    ]
    glacier = client.post("/v1/terms", json=BODY | {"pages": pages}).json["terms"][0]
    assert [span["page"] for span in glacier["spans"]] == [4, 4, 5]


def test_lookup_suggest_and_explain(client):
    assert client.post("/v1/lookup", json={"term": "fjords"}).json["results"][0]["title"] == "Fjord"
    assert set(client.post("/v1/suggest", json={"prefix": "Ice A"}).json["suggestions"]) == {"Ice age"}
    assert client.post("/v1/explain", json={"term": "magma", "context": "lava"}).json["passages"]


def test_with_no_index_every_route_answers_and_says_how_to_do_better():
    client = create_app(KnowledgeProvider(KnowledgeBase())).test_client()
    assert client.get("/v1/status").json["knowledge"]["kind"] == "vectors"
    for route in ("terms", "sections", "lookup"):
        answer = client.post(f"/v1/{route}", json=BODY | {"term": "ice"})
        assert answer.status_code == 200
        assert "skimlight kb get" in answer.json["notices"][0]["message"]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ([], "JSON object"),
        ({}, "paragraphs"),
        ({"paragraphs": "text"}, "paragraphs"),
        ({"sections": [{"paragraphs": [1]}]}, "sections[0].paragraphs"),
        ({"sections": [{"level": 99}]}, "sections[0].level"),
        ({"paragraphs": [], "top": 0}, "top"),
        ({"paragraphs": [], "top": True}, "top"),
        ({"paragraphs": [], "method": ["x"]}, "default"),
    ],
)
@pytest.mark.parametrize("route", ["terms", "sections"])
def test_a_bad_body_names_the_field(client, route, body, named):
    answer = client.post(f"/v1/{route}", json=body)
    assert answer.status_code == 400
    assert named in answer.json["error"]["message"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "chrome-extension://abcdef"}, 200),
        ({"Origin": "moz-extension://1f2e-3d4c"}, 200),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:7411"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "example.org:7411"}, 403),
        ({"Host": "127.0.0.1.example.org"}, 403),
    ],
)
def test_only_extensions_and_scripts_are_served(client, headers, status):
    answer = client.post("/v1/terms", json=BODY, headers=headers)
    assert answer.status_code == status
    assert ("Access-Control-Allow-Origin" in answer.headers) == (status == 200)


def test_a_form_post_is_refused(client):
    assert client.post("/v1/terms", data='{"paragraphs": []}', content_type="text/plain").status_code == 415


@pytest.mark.parametrize(
    "body", [{"paragraphs": ["x" * limits.MAX_REQUEST_BYTES]}, {"sections": [{}] * (limits.MAX_SECTIONS + 1)}]
)
def test_past_a_limit(client, body):
    answer = client.post("/v1/terms", json=body)
    assert (answer.status_code, answer.json["error"]["code"]) == (413, "too-large")
