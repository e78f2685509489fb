"""List the names that Skimlight offers as (owner, name) pairs, the form of each release's surface.txt."""

import dataclasses
import inspect
import re
from pathlib import Path
from typing import get_args, get_type_hints

import click

import skimlight
from skimlight.cli.root import skimlight as root_command
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.app import create_app

TEXT = (
    "A moraine is a ridge of rock that a glacier has left. An ice sheet (IS) is a glacier that covers a "
    "continent. The glacier pushes the moraine ahead of it, and the ice sheet grinds the rock beneath."
)


def promised(path):
    lines = (line.partition(": ") for line in path.read_text("utf-8").splitlines() if line[:1] not in "#")
    return {(owner, name) for owner, _, names in lines for name in names.split()}


def offered():
    return {*_routes(), *_commands(root_command, "skimlight"), *_python(), *_named_in_source()}


def _routes():
    """Read the OpenAPI description. tests/web checks that real answers match it."""
    client = create_app(KnowledgeProvider(KnowledgeBase())).test_client()
    description = client.get("/v1/openapi.json").json
    schemas = description["components"]["schemas"]
    for path, operations in description["paths"].items():
        yield "routes", path
        for method, operation in operations.items():
            parts = {"request": operation.get("requestBody", {}), "answer": operation["responses"]["200"]}
            for part, body in parts.items():
                for content in body.get("content", {}).values():
                    yield from _fields(content["schema"], schemas, f"{method.upper()} {path} {part}")
    yield "codes", client.post("/v1/status").json["error"]["code"]
    for section in client.post("/v1/sections", json={"paragraphs": [TEXT]}).json["sections"]:
        yield from (("measures", name) for phrase in section["phrases"] for name in phrase["measures"])


def _fields(schema, schemas, owner):
    inner = [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    if "$ref" in schema:
        inner.append(schemas[schema["$ref"].rpartition("/")[2]])
    for part in inner:
        yield from _fields(part, schemas, owner)
    yield from ((owner, choice) for choice in schema.get("enum", ()))
    for name, field in schema.get("properties", {}).items():
        yield owner, name
        yield from _fields(field, schemas, f"{owner}.{name}")


def _commands(command, owner):
    for parameter in command.params:
        choices = getattr(parameter.type, "choices", ())
        if isinstance(parameter, click.Argument):
            # A command that takes several arguments still takes one.
            counts = ("ARGUMENT", "ARGUMENTS") if parameter.nargs < 0 else ("ARGUMENT",)
            yield from ((owner, name) for name in (*counts, *choices))
            continue
        for flag in (*parameter.opts, *parameter.secondary_opts):
            yield from ((owner, flag), (owner, f"{flag}={parameter.default}"))
            yield from ((f"{owner} {flag}", choice) for choice in choices)
    for name, inner in getattr(command, "commands", {}).items():
        yield owner, name
        yield from _commands(inner, f"{owner} {name}")


def _python():
    for name in skimlight.__all__:
        yield "python", name
        if inspect.isfunction(function := getattr(skimlight, name)):
            yield from _parameters(function, f"{name}()")
            yield from _attributes(inspect.signature(function).return_annotation, f"{name}() result")
    for name, method in inspect.getmembers(skimlight.Document(), inspect.ismethod):
        yield from _parameters(method, f"Document.{name}()")
    yield from (("SkimlightError", name) for name in vars(skimlight.SkimlightError("code", "message")))


def _parameters(function, owner):
    """Give each parameter bare, with its default, and with its position if it has one."""
    for place, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        yield from ((owner, name), (owner, f"{name}={parameter.default!r}"))
        if parameter.kind != parameter.KEYWORD_ONLY:
            yield owner, f"{name}@{place}"


def _attributes(annotation, owner):
    for inner in get_args(annotation):
        yield from _attributes(inner, owner)
    if dataclasses.is_dataclass(annotation):
        for name, inner in get_type_hints(annotation).items():
            yield owner, name
            yield from _attributes(inner, f"{owner}.{name}")


def _named_in_source():
    """Find error codes and variables in the source, since most errors are slow to cause."""
    source = "".join(path.read_text("utf-8") for path in Path(skimlight.__file__).parent.rglob("*.py"))
    yield from (("codes", code) for code in re.findall(r'(?:Error|Notice|_failure)\(\s*"([a-z-]+)",', source))
    yield from (("variables", name) for name in re.findall(r'"((?:SKIMLIGHT|HF)_\w+)"', source))
