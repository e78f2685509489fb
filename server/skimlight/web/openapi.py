"""The API's OpenAPI description."""

from skimlight import limits
from skimlight.address import DEFAULT_PORT, HOST
from skimlight.document import Json
from skimlight.version import __version__
from skimlight.web.schemas import SCHEMAS, named

_REFUSALS = {
    400: "bad-request: the message names the field at fault.",
    403: "forbidden: a web page's Origin, or a Host that is not loopback.",
    413: "too-large: the message names the limit.",
    415: "not-json: Content-Type must be application/json.",
    422: "The file cannot be read: scanned, encrypted, damaged, empty, unsupported-format or many-documents.",
    503: "busy: too many requests are waiting. Try again after Retry-After seconds.",
}
_PAGE = {
    "title": "Glacier",
    "sections": [
        {"level": 1, "paragraphs": ["A glacier is a slow river of ice. Glaciers carve valleys."]},
        {"heading": "Deposits", "paragraphs": ["A moraine is a ridge of rock debris left by the ice."]},
    ],
}
_TERM = {"term": "moraine", "context": "The glacier left a moraine of rock."}
_FILE = {"name": "note.txt", "data": "QSBnbGFjaWVyIGlzIGljZS4="}


def _json(schema: Json, **more: Json) -> Json:
    return {"content": {"application/json": {"schema": schema, **more}}}


def _operation(name: str, summary: str, answer: Json, *refusals: int) -> Json:
    responses = {
        str(code): {"description": _REFUSALS[code]} | _json(named("Error")) for code in sorted(refusals)
    }
    return {
        "operationId": name,
        "summary": summary,
        "responses": {"200": {"description": "Done."} | _json(answer)} | responses,
    }


def _post(name: str, summary: str, answer: str, example: Json, *refusals: int) -> Json:
    body = {"required": True} | _json(named(f"{name.capitalize()}Request"), example=example)
    operation = _operation(name, summary, named(answer), 400, 403, 413, 415, *refusals)
    return {f"/v1/{name}": {"post": operation | {"requestBody": body}}}


def description() -> Json:
    paths = {
        **_post("terms", "A document's key terms and highlights", "TermsAnswer", _PAGE, 503),
        **_post("sections", "Phrases and a key sentence for each section", "SectionsAnswer", _PAGE, 503),
        **_post("lookup", "The articles that a term may mean, best first", "LookupAnswer", _TERM),
        **_post("suggest", "Local titles that begin with a prefix", "SuggestAnswer", {"prefix": "gla"}),
        **_post("explain", "The passages about a term that best match its context", "ExplainAnswer", _TERM),
        **_post("read", "A PDF, EPUB, HTML, Markdown, text or JSON file's text", "Document", _FILE, 422, 503),
        "/v1/status": {"get": _operation("status", "The version, index and download", named("Status"), 403)},
        "/v1/openapi.json": {"get": _operation("openapi", "This description", {"type": "object"}, 403)},
    }
    about = (
        "Key terms, section summaries and quick lookup. Unknown keys are ignored, and answers "
        f"may gain fields. A request may be {limits.MAX_REQUEST_BYTES // 2**20} MB, and a file "
        f"{limits.MAX_FILE_BYTES // 2**20} MB."
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Skimlight", "version": __version__, "description": about},
        "servers": [
            {"url": f"http://{HOST}:{{port}}", "variables": {"port": {"default": str(DEFAULT_PORT)}}}
        ],
        "paths": paths,
        "components": {"schemas": SCHEMAS},
    }
