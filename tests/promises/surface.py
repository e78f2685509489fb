"""All that a caller can rely on, one fact a line. At a release: python -m tests.promises.surface"""

import base64
import dataclasses
import inspect
import json
import re
from pathlib import Path

import click

import skimlight
from skimlight.cli.root import skimlight as root_command
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.knowledge.store import open_knowledge
from skimlight.web.app import create_app

TEXT = (
    "A moraine is a ridge of rock that a glacier has left. An ice sheet (IS) is a glacier that covers a "
    "continent. The glacier pushes the moraine ahead of it, and the ice sheet grinds the rock beneath."
)
DOCUMENT = {
    "id": "ice",
    "title": "Ice",
    "language": "en",
    "sections": [
        {"level": 1, "kind": "abstract", "paragraphs": [TEXT]},
        {"heading": "Landforms", "paragraphs": [TEXT, TEXT]},
    ],
    "pages": [{"number": 1, "section": 0, "paragraph": 0, "start": 0}],
}
FILE = {"name": "ice.txt", "data": base64.b64encode(f"{TEXT}\n\f{TEXT[2:]}".encode()).decode()}
REQUESTS = {
    "/v1/terms": DOCUMENT | {"top": 50, "explain": True},
    "/v1/sections": DOCUMENT,
    "/v1/lookup": {"term": "ice river"},
    "/v1/suggest": {"prefix": "gla"},
    "/v1/explain": {"term": "glacier", "context": TEXT},
    "/v1/read": FILE,
}
BAD_REQUESTS = {
    "a field out of range": {"path": "/v1/terms", "json": DOCUMENT | {"top": -1}},
    "a missing field": {"path": "/v1/lookup", "json": {}},
    "malformed JSON": {"path": "/v1/terms", "data": "{", "content_type": "application/json"},
    "another content type": {"path": "/v1/terms", "data": "{}", "content_type": "text/plain"},
    "a web page": {"path": "/v1/terms", "json": DOCUMENT, "headers": {"Origin": "https://site.test"}},
    "no such route": {"path": "/v1/nothing", "json": {}},
    "another method": {"path": "/v1/status", "json": {}},
    "a huge body": {"path": "/v1/terms", "json": {"paragraphs": ["a" * 9 * 2**20]}},
    "an empty file": {"path": "/v1/read", "json": FILE | {"data": "IA=="}},
}


def surface():
    """Needs an index of articles.jsonl in use, so that no list in an answer is empty."""
    client = create_app(KnowledgeProvider(open_knowledge())).test_client()
    description = client.get("/v1/openapi.json").json
    return {
        *_declared(description),
        *_answered(client),
        *_commands(root_command, "skimlight"),
        *_python(),
        *_named_in_source(),
    }


def _declared(description):
    schemas = description["components"]["schemas"]
    yield from (f"schema {name}" for name in schemas)
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield f"route {route} is named {operation.get('operationId')}"
            for content in operation.get("requestBody", {}).get("content", {}).values():
                yield from _fields(content["schema"], schemas, f"{route} takes $", "optional")
            for content in operation["responses"]["200"].get("content", {}).values():
                yield from _fields(content["schema"], schemas, f"{route} declares $", "required")


def _fields(schema, schemas, path, promised):
    """A request's field must stay optional, and an answer's required."""
    if "$ref" in schema:
        yield from _fields(schemas[schema["$ref"].rpartition("/")[2]], schemas, path, promised)
    for part in (*schema.get("allOf", ()), *schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _fields(part, schemas, path, promised)
    yield from (f"{path} may be {json.dumps(choice)}" for choice in schema.get("enum", ()) if choice)
    if "items" in schema:
        yield from _fields(schema["items"], schemas, f"{path}[]", promised)
    for name, field in schema.get("properties", {}).items():
        is_promised = (name in schema.get("required", ())) == (promised == "required")
        yield f"{path}.{name}"
        if is_promised:
            yield f"{path}.{name} ({promised})"
        yield from _fields(field, schemas, f"{path}.{name}", promised)


def _answered(client):
    yield f"GET / gives {client.get('/').status_code}"
    yield from _values(client.get("/v1/status").json, "GET /v1/status gives $")
    for path, body in REQUESTS.items():
        yield from _values(client.post(path, json=body).json, f"POST {path} gives $")
    for fault, request in BAD_REQUESTS.items():
        answer = client.post(**request)
        yield f"error for {fault}: {answer.status_code} {answer.json['error']['code']}"
        yield from _values(answer.json, "error gives $")


def _values(value, path):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _values(inner, f"{path}.{name}")
    elif isinstance(value, list):
        for inner in value:
            yield from _values(inner, f"{path}[]")
    elif value is not None:
        yield f"{path}: {type(value).__name__}"


def _commands(command, path):
    yield f"command {path}"
    for place, argument in enumerate(p for p in command.params if isinstance(p, click.Argument)):
        yield f"command {path} argument {place} takes {'many' if argument.nargs < 0 else argument.nargs}"
        yield from _parameter(argument, f"command {path} argument {place}")
    for option in (p for p in command.params if isinstance(p, click.Option)):
        for flag in (*option.opts, *option.secondary_opts):
            yield f"command {path} {flag}{'' if option.is_flag else ' VALUE'}{'...' * option.multiple}"
            yield from _parameter(option, f"command {path} {flag}")
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{path} {name}")


def _parameter(parameter, path):
    yield from (f"{path} may be {choice}" for choice in getattr(parameter.type, "choices", ()))
    if isinstance(parameter.default, str | int) and parameter.default:
        yield f"{path} defaults to {parameter.default}"
    if isinstance(parameter, click.Argument) and not parameter.required:
        yield f"{path} is optional"


def _python():
    for name in skimlight.__all__:
        yield f"python skimlight.{name}"
        if callable(value := getattr(skimlight, name)):
            yield from _signature(value, f"python skimlight.{name}")
    yield from _members(skimlight.Document(), "python Document")
    yield from _members(skimlight.SkimlightError("code", "message"), "python SkimlightError")
    knowledge = open_knowledge()
    yield from _members(knowledge, "python open_knowledge()")
    yield from _values(knowledge.describe(), "python open_knowledge().describe() $")
    results = {
        "find_terms()": skimlight.find_terms(DOCUMENT, top=50, explain=True, knowledge=knowledge),
        "summarise_sections()": skimlight.summarise_sections(DOCUMENT, knowledge=knowledge),
        "make_index()": skimlight.make_index(DOCUMENT, entries=5, knowledge=knowledge),
        "look_up()": skimlight.look_up("ice river", knowledge=knowledge),
        "look_up().notices": skimlight.look_up("zebra", knowledge=knowledge).notices,
        "open_knowledge().article()": knowledge.article("Glacier"),
        "open_knowledge().contexts()": knowledge.contexts("glacier"),
    }
    for call, result in results.items():
        yield from _result(result, f"python {call}")


def _signature(function, path):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if parameter.kind == parameter.KEYWORD_ONLY else f"at {place}"
        shown = "..." if inspect.isfunction(parameter.default) else repr(parameter.default)
        default = "" if parameter.default is parameter.empty else f"={shown}"
        yield f"{path}({parameter.name}{default}) {where}"


def _members(value, path):
    for name in dir(value):
        if not name.startswith("_") and not hasattr(Exception, name):
            yield f"{path}.{name}"
            if inspect.ismethod(member := getattr(value, name)):
                yield from _signature(member, f"{path}.{name}")


def _result(value, path):
    if dataclasses.is_dataclass(value):
        yield f"{path} is a {'frozen ' * value.__dataclass_params__.frozen}{type(value).__name__}"
        for place, field in enumerate(dataclasses.fields(value)):
            yield f"{path}.{field.name} at {place}"
            yield from _result(getattr(value, field.name), f"{path}.{field.name}")
    elif isinstance(value, tuple | list):
        yield f"{path} is a {type(value).__name__}"
        for inner in value:
            yield from _result(inner, f"{path}[]")


def _named_in_source():
    """Most faults are too costly to cause here. Their own tests do that."""
    source = "".join(path.read_text("utf-8") for path in Path(skimlight.__file__).parent.rglob("*.py"))
    yield from (f"code {code}" for code in re.findall(r'(?:Error|Notice|_failure)\(\s*"([a-z-]+)",', source))
    yield from (f"variable {name}" for name in re.findall(r'"(SKIMLIGHT_\w+)"', source))


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
