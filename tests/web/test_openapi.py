import copy
import json

import pytest
import schemathesis
from hypothesis import HealthCheck, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from scripts.harness.support import ROOT
from skimlight.install.secret import own_secret
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.app import create_app
from skimlight.web.openapi import description

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def closed(schema):
    """With this, a field that an answer has and the description lacks is a failure."""
    if isinstance(schema, dict):
        inner = {key: closed(value) for key, value in schema.items()}
        return inner | {"additionalProperties": False} if "properties" in schema else inner
    return [closed(item) for item in schema] if isinstance(schema, list) else schema


def strict_description():
    described = copy.deepcopy(description())
    schemas = described["components"]["schemas"]
    schemas |= {name: closed(schema) for name, schema in schemas.items() if not name.endswith("Request")}
    return described


SCHEMA = schemathesis.openapi.from_dict(strict_description())
# That phase tries every boundary, and would build lists of 100,000 paragraphs.
SCHEMA.config.phases.coverage.enabled = False


def with_secret():
    return {"Authorization": f"Bearer {own_secret()}"}


@pytest.fixture(scope="module")
def app(index):
    return create_app(KnowledgeProvider(index))


@SCHEMA.parametrize()
@seed(1)
@settings(max_examples=25, deadline=None, database=None, suppress_health_check=list(HealthCheck))
def test_answers_match_the_description(case, app):
    case.validate_response(
        case.call(app=app, base_url="http://localhost", headers=with_secret()), checks=CHECKS
    )


def test_the_served_description_is_valid_and_has_every_route(app):
    served = app.test_client().get("/v1/openapi.json").json
    schemathesis.openapi.from_dict(served).validate()
    assert set(served["paths"]) == {rule.rule for rule in app.url_map.iter_rules()} - {"/"}


@pytest.mark.parametrize("path", [path for path, item in description()["paths"].items() if "post" in item])
def test_each_example_is_answered(app, path):
    for route in ("/v1/notebook/changes", path):
        body = description()["paths"][route]["post"]["requestBody"]["content"]["application/json"]["example"]
        response = app.test_client().post(route, json=body, headers=with_secret())
        assert response.status_code == 200
    SCHEMA[path]["POST"].validate_response(response)


def test_the_manual_names_every_route_and_field():
    manual, described = (ROOT / "docs" / "api.md").read_text("utf-8"), description()
    fields = {name for schema in described["components"]["schemas"].values() for name in schema["properties"]}
    assert [path for path in described["paths"] if path not in manual] == []
    assert [name for name in fields if f"`{name}`" not in manual and json.dumps(name) not in manual] == []
