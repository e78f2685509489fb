"""Small versions of the shapes that scripts/benchmark/limits.py sends at full size, and odd characters."""

import json

import pytest

from scripts.harness.awkward_documents import JOBS, SHAPES
from scripts.harness.real_server import not_json
from skimlight.document import limits
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.app import create_app

ODD_TEXTS = [
    "",
    " ",
    "\0",
    "the \ud83d ice",
    "\udc00",
    "İ ß ǆ ﬁ the",
    "the e" + "\u0301" * 200,
    'a:"b*( OR \\',
]


@pytest.fixture
def post(index):
    client = create_app(KnowledgeProvider(index)).test_client()

    def post(route, body):
        text = body if isinstance(body, str) else json.dumps(body)
        answer = client.post(f"/v1/{route}", data=text, content_type="application/json")
        return answer.status_code, json.loads(answer.data, parse_constant=not_json)

    return post


def statuses(post, document):
    jobs = (job.split(":") for job in JOBS)
    return {post(route, document | {"method": method})[0] for route, method in jobs}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_method_takes_an_awkward_shape(post, shape):
    assert statuses(post, SHAPES[shape](400)) == {200}


@pytest.mark.parametrize("text", ODD_TEXTS, ids=range(len(ODD_TEXTS)))
def test_every_route_takes_odd_characters(post, text):
    section = {"heading": text, "paragraphs": [text, f"A glacier{text} is a mass of {text}ice."]}
    assert statuses(post, {"title": text, "sections": [section], "explain": True}) == {200}
    assert statuses(post, {"paragraphs": [text], "ngrams": True}) == {200}
    for route in ("lookup", "suggest", "explain"):
        for term in (f"Mercury{text}", text.strip() or "?"):
            assert post(route, {"term": term, "prefix": term, "context": text, "exclude": text})[0] == 200


@pytest.mark.parametrize(
    ("route", "body", "status", "named"),
    [
        ("terms", {"paragraphs": [""] * (limits.MAX_PARAGRAPHS + 1)}, 413, "100,000"),
        ("terms", {"paragraphs": [], "top": limits.MAX_TOP + 1}, 400, "1,000"),
        ("sections", {"paragraphs": [], "top": limits.MAX_PHRASES + 1}, 400, "50"),
        ("sections", {"sections": [{"level": limits.MAX_LEVEL + 1}]}, 400, "1 to 9"),
        ("lookup", {"term": "x" * (limits.MAX_TERM_CHARACTERS + 1)}, 413, "300"),
        ("terms", "[" * 1_000_000, 400, "nested too deeply"),
        ("terms", '{"top": ' + "9" * 100_000 + "}", 400, "JSON"),
    ],
    ids=["paragraphs", "top", "phrases", "level", "term", "nesting", "digits"],
)
def test_a_refusal_names_the_limit(post, route, body, status, named):
    given, answer = post(route, body)
    assert given == status
    assert named in answer["error"]["message"]
