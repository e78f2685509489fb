"""The API's OpenAPI description, from the declarations of its requests and answers."""

from dataclasses import dataclass
from functools import cache

from msgspec.json import schema_components

from skimlight.document import Document, Json, limits
from skimlight.document.json_form import DocumentRecord
from skimlight.document.options import (
    IndexWanted,
    LookupQuery,
    NamedTerm,
    NoOptions,
    PostedFile,
    Prefix,
    Privacy,
    Question,
    SectionOptions,
    TermInContext,
    TermOptions,
)
from skimlight.lookup.results import Results
from skimlight.notebook.contents import NotebookState
from skimlight.notebook.editing import Outcomes
from skimlight.notebook.files import NotebookFile
from skimlight.notebook.glossary import Topic
from skimlight.notebook.handout import Handout
from skimlight.notebook.search import TopicAnswers
from skimlight.outline.summaries import Summaries
from skimlight.questions.answers import Answers
from skimlight.questions.download import ModelStatus
from skimlight.runtime.home import DEFAULT_PORT, HOST
from skimlight.terms.explanation import Explanation
from skimlight.terms.key_terms import KeyTerms
from skimlight.terms.uses import Uses
from skimlight.version import __version__
from skimlight.web import notebook
from skimlight.web.answers import Failure, LanguageStatus, Status, Suggestions
from skimlight.web.files import RAW_BYTES

_REFUSALS = {
    400: "bad-request: the message names the field at fault.",
    401: "no-secret: the notebook's secret is missing or wrong.",
    403: "forbidden: a web page's Origin, or a Host that is not loopback.",
    404: "not-found: the notebook has no such topic or page.",
    413: "too-large: the message names the limit.",
    415: "not-json: Content-Type must be application/json.",
    422: "A file or the notebook cannot be used. The code and the message say why.",
    503: "busy: too many requests are waiting. Try again after Retry-After seconds.",
    507: "disk-full: nothing was changed.",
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
_OPTIONAL = ("id", "page", "pages", "emphasis", "unread_pages")
_SCHEMAS = "#/components/schemas/"


@dataclass(frozen=True)
class _Route:
    name: str
    summary: str
    answer: type
    request: tuple[type, ...] = ()
    """The body has the fields of all of these. With none, the method is GET."""
    example: Json | None = None
    refusals: tuple[int, ...] = ()

    @property
    def request_name(self) -> str:
        return f"{self.name.title().replace('/', '')}Request"


def _notebook_route(name: str, summary: str, answer: type, *request: type, **example: object) -> _Route:
    refusals = (401, 404, 422, 503, 507)
    return _Route(f"notebook/{name}", summary, answer, request or (NoOptions,), example, refusals)


_KEEP = {
    "id": "1",
    "at": 1,
    "op": "keep",
    "page": "glacier",
    "topic": "Ice",
    "document": _PAGE,
    "terms": [
        {
            "key": "moraine",
            "text": "moraine",
            "quote": "A moraine is a ridge of rock debris.",
            "defines": True,
        }
    ],
}
_NO_PAGES = "H4sIAAAAAAACA6tWSssvyk0sUbJSKs7OzM3JTM8o0c3LL0lNys/PVtJRKkstKs7Mz1OyMqzlAgAu0WweLAAAAA=="
_NOTEBOOK_ROUTES = (
    _Route(
        "notebook/hello",
        "Proof that the server has the secret",
        notebook.Proofs,
        (notebook.Hello,),
        {"nonce": "0123456789abcdef"},
    ),
    _notebook_route("changes", "Save a list of changes", Outcomes, notebook.Changes, changes=[_KEEP]),
    _notebook_route("state", "The topics, known terms and options", NotebookState),
    _notebook_route("page", "A kept page", notebook.PageIfKept, notebook.PageWanted, page="glacier"),
    _notebook_route("topic", "A topic's pages, marks and glossary", Topic, notebook.TopicWanted, topic="Ice"),
    _notebook_route(
        "ask",
        "The passages of a topic that answer a question",
        TopicAnswers,
        notebook.TopicWanted,
        Question,
        topic="Ice",
        question="What is a moraine?",
    ),
    _notebook_route(
        "explained", "Where kept pages explain a term", notebook.Places, notebook.TermWanted, keys=["moraine"]
    ),
    _notebook_route("sheet", "An Anki deck or Markdown", NotebookFile, notebook.SheetWanted, topic="Ice"),
    _notebook_route("blanks", "A sheet's blanks", notebook.Blanks, notebook.SheetWanted, topic="Ice"),
    _notebook_route("export", "The whole notebook as one file", NotebookFile),
    _notebook_route(
        "restore", "Merge an export into the notebook", notebook.Restored, notebook.Backup, data=_NO_PAGES
    ),
)
_ROUTES = (
    _Route(
        "terms",
        "A document's key terms and highlights",
        KeyTerms,
        (DocumentRecord, Privacy, TermOptions),
        _PAGE,
        (503,),
    ),
    _Route(
        "sections",
        "Phrases and a key sentence for each section",
        Summaries,
        (DocumentRecord, Privacy, SectionOptions),
        _PAGE,
        (503,),
    ),
    _Route(
        "uses",
        "Where a document uses a term, in any of its inflections",
        Uses,
        (DocumentRecord, NamedTerm),
        _PAGE | {"term": "glacier"},
        (503,),
    ),
    _Route(
        "ask",
        "The passages of a document that best answer a question",
        Answers,
        (DocumentRecord, Question),
        _PAGE | {"question": "What does the ice leave behind?"},
        (503,),
    ),
    _Route("lookup", "The articles that a term may mean, best first", Results, (LookupQuery,), _TERM),
    _Route("suggest", "Local titles that begin with a prefix", Suggestions, (Prefix,), {"prefix": "gla"}),
    _Route(
        "explain",
        "The passages about a term that best match its context",
        Explanation,
        (TermInContext,),
        _TERM,
    ),
    _Route(
        "read",
        "A PDF, EPUB, HTML, Markdown, text or JSON file's text",
        Document,
        (PostedFile,),
        _FILE,
        (422, 503),
    ),
    _Route(
        "indexes", "Begin to download a language's index", LanguageStatus, (IndexWanted,), {"language": "de"}
    ),
    _Route(
        "indexes/cancel", "Stop a language's download", LanguageStatus, (IndexWanted,), {"language": "de"}
    ),
    _Route("model", "Begin to download the question model", ModelStatus, (NoOptions,), {}),
    _Route("model/cancel", "Stop the question model's download", ModelStatus, (NoOptions,), {}),
    _Route(
        "markdown",
        "A study sheet as Markdown",
        NotebookFile,
        (Handout,),
        {"title": "Glacier", "terms": [{"term": "moraine", "quote": "A moraine is a ridge of rock debris."}]},
        (422,),
    ),
    *_NOTEBOOK_ROUTES,
    _Route("status", "The version, index, question model and downloads", Status),
    _Route("openapi.json", "This description", dict),
)


def _components(types: list[type]) -> Json:
    return schema_components(types, ref_template=_SCHEMAS + "{name}")[1]


def _answer_schemas() -> Json:
    """Build the answers' schemas, adjusted to match `answer_json` and `document_json`."""
    schemas = _components([Failure, *(route.answer for route in _ROUTES)])
    span = dict(schemas["Span"]["properties"])
    for name, schema in schemas.items():
        fields = schema["properties"]
        if (name != "TopicAnswer" and fields.pop("span", None)) or name == "Span":
            fields |= span | {"page": {"type": "integer", "description": "Only if the document has pages."}}
        if name in ("Answers", "KeyTerms", "Summaries", "Uses"):
            fields["id"] = {"description": "As sent."}
        schema["required"] = [field for field in fields if field not in _OPTIONAL]
    schemas["Document"]["properties"]["notices"] = schemas["KeyTerms"]["properties"]["notices"]
    return schemas


def _request_schemas() -> Json:
    """Merge each route's request types into one schema, in which any field may be null."""
    schemas = _components([part for route in _ROUTES for part in route.request])
    parts = {
        part: schemas.pop(part.__name__) for part in {part for route in _ROUTES for part in route.request}
    }
    for route in (route for route in _ROUTES if route.request):
        fields = {name: field for part in route.request for name, field in parts[part]["properties"].items()}
        declared = {name for part in route.request for name in parts[part].get("required", ())}
        schemas[route.request_name] = {
            "type": "object",
            "required": [
                name
                for name, field in fields.items()
                if name in declared or field.get("description", "").startswith("Required")
            ],
            "properties": {name: {"anyOf": [field, {"type": "null"}]} for name, field in fields.items()},
        }
    return schemas


def _content(name: str, **more: object) -> Json:
    schema = {"type": "object"} if name == "dict" else {"$ref": _SCHEMAS + name}
    return {"content": {"application/json": {"schema": schema, **more}}}


def _operation(route: _Route) -> Json:
    refusals = (400, 403, 413, 415, *route.refusals) if route.request else (403,)
    responses = {"200": {"description": "Done."} | _content(route.answer.__name__)}
    responses |= {str(code): {"description": _REFUSALS[code]} | _content("Failure") for code in refusals}
    operation: Json = {
        "operationId": route.name.partition(".")[0].replace("/", "_"),
        "summary": route.summary,
        "responses": responses,
    }
    if 401 in refusals:
        operation["security"] = [{"secret": []}]
    if not route.request:
        return {"get": operation}
    body: Json = {"required": True} | _content(route.request_name, example=route.example)
    if PostedFile in route.request:
        body["content"][RAW_BYTES] = {"schema": {"type": "string", "format": "binary"}}
        about = "The file's name, if the body is its bytes."
        operation["parameters"] = [
            {"name": "name", "in": "query", "description": about, "schema": {"type": "string"}}
        ]
    return {"post": operation | {"requestBody": body}}


@cache
def description() -> Json:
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
        "paths": {f"/v1/{route.name}": _operation(route) for route in _ROUTES},
        "components": {
            "schemas": _answer_schemas() | _request_schemas(),
            "securitySchemes": {"secret": {"type": "http", "scheme": "bearer"}},
        },
    }
