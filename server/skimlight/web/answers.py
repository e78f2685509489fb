"""Convert results to JSON, for the routes and `--json`. The dataclasses also define the OpenAPI schemas."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from skimlight.book.entries import BookIndex
from skimlight.document import Document, Json, Notice, Span
from skimlight.document.fields import about
from skimlight.indexes.progress import Progress
from skimlight.knowledge.base import Description
from skimlight.questions.download import ModelStatus

_NO_DOCUMENT = Document()


@dataclass(frozen=True, slots=True)
class LanguageStatus:
    code: str
    name: str
    articles: Annotated[int, about("In its index. 0 if it has none.")]
    download_bytes: Annotated[int, about("About what POST /v1/indexes would download.")]
    wiki: Annotated[str, about("The name of the wiki that a live lookup would ask.")]
    download: Progress | None


@dataclass(frozen=True, slots=True)
class Status:
    name: Literal["skimlight"]
    version: str
    api: int
    knowledge: Description
    download: Progress | None
    notices: tuple[Notice, ...]
    model: ModelStatus
    command: str = "skimlight"
    wiki: Annotated[str, about("The name of the wiki that a live lookup would ask.")] = ""
    languages: tuple[LanguageStatus, ...] = ()


@dataclass(frozen=True, slots=True)
class Suggestions:
    suggestions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Failure:
    error: Notice


def answer_json(result: object, document: Document = _NO_DOCUMENT) -> Json:
    answer: Json = _plain(result, document)
    return answer if document.id is None else {"id": document.id} | answer


def index_json(found: BookIndex, book: Document) -> Json:
    answer = answer_json(found, book)
    for locator in (locator for entry in answer["entries"] for locator in entry["locators"]):
        locator["heading"] = book.sections[locator["section"]].heading
    return answer


def _plain(value: Any, document: Document) -> Any:
    """Convert a value to JSON. A span gains its page, and a `span` field is flattened into its owner."""
    if isinstance(value, Span):
        place = {
            "section": value.section,
            "paragraph": value.paragraph,
            "start": value.start,
            "end": value.end,
        }
        page = document.page_at(value.section, value.paragraph, value.start)
        return place if page is None else place | {"page": page}
    if isinstance(value, tuple):
        return [_plain(item, document) for item in value]
    if not hasattr(value, "__dataclass_fields__"):
        return value
    record = {name: _plain(getattr(value, name), document) for name in value.__dataclass_fields__}
    return record.pop("span", {}) | record
