"""The notebook's routes. They need its secret, but for two that never open it."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, TypeVar

import msgspec
from flask import Blueprint, request
from msgspec import Meta, Struct

from skimlight.document import Json, limits
from skimlight.document.fields import about
from skimlight.document.json_form import load_object
from skimlight.document.options import Question
from skimlight.errors import SkimlightError, invalid
from skimlight.install import secret
from skimlight.notebook import contents, editing, files, glossary, search, sheet, store
from skimlight.notebook.blanks import Blank
from skimlight.notebook.changes import KeptTerm, Name, PageName, well_formed
from skimlight.notebook.contents import KeptPage
from skimlight.notebook.handout import Handout
from skimlight.web.questions import MAX_WAITING_QUESTIONS
from skimlight.web.queues import JobQueue

T = TypeVar("T")

_OPEN = ("notebook.hello", "notebook.markdown")
_MOST_BYTES = {
    **dict.fromkeys(("notebook.changes", "notebook.study_sheet", "notebook.blanks"), 32 * 2**20),
    "notebook.restore": limits.MAX_FILE_BYTES * 7 // 5,
}


class Hello(Struct, frozen=True):
    nonce: Annotated[str, Meta(min_length=16, max_length=128)]


class Changes(Struct, frozen=True):
    changes: Annotated[list[dict[str, Any]], Meta(max_length=1000), about("See docs/api.md for each `op`.")]


class PageWanted(Struct, frozen=True):
    page: PageName
    text: bool = False


class TopicWanted(Struct, frozen=True):
    topic: Name


class TermWanted(Struct, frozen=True):
    keys: Annotated[tuple[str, ...], Meta(max_length=200)]
    language: str = "en"
    page: Annotated[str, about("The page being read, which is left out.")] = ""


class Unkept(Struct, frozen=True):
    page: PageName
    url: str = ""
    title: str = ""
    language: str = "en"
    terms: tuple[KeptTerm, ...] = ()
    sentences: tuple[str, ...] = ()
    document: dict[str, Any] | None = None


class SheetWanted(Struct, frozen=True):
    format: files.SheetFormat = "apkg"
    topic: Name | None = None
    page: PageName | None = None
    unkept: Unkept | None = None


class Backup(Struct, frozen=True):
    data: bytes


@dataclass(frozen=True, slots=True)
class Proofs:
    proofs: list[str]


@dataclass(frozen=True, slots=True)
class PageIfKept:
    page: KeptPage | None


@dataclass(frozen=True, slots=True)
class Places:
    places: tuple[glossary.Place, ...]


@dataclass(frozen=True, slots=True)
class Blanks:
    blanks: tuple[Blank, ...]


@dataclass(frozen=True, slots=True)
class Restored:
    summary: str
    revision: str


def _check_secret() -> None:
    """Runs before the body is read. A preflight request never has the secret, and gets no data."""
    if request.method == "OPTIONS" or request.endpoint in _OPEN:
        return
    if not secret.is_accepted(request.headers.get("Authorization", "").removeprefix("Bearer ")):
        raise SkimlightError(
            "no-secret",
            "The notebook needs its secret. Reload the extension, or paste what `skimlight notebook secret` "
            "prints into its options.",
        )
    request.max_content_length = _MOST_BYTES.get(request.endpoint or "", limits.MAX_REQUEST_BYTES)


def _body(declared: type[T]) -> T:
    body = {name: value for name, value in load_object(request.get_data()).items() if value is not None}
    try:
        return msgspec.json.decode(well_formed(body), type=declared)
    except (msgspec.DecodeError, RecursionError) as error:
        raise invalid(f"{error}. GET /v1/openapi.json describes the request.") from None


def _json(answer: object) -> Json:
    plain: Json = msgspec.to_builtins(answer)
    return plain


def _sheet(wanted: SheetWanted, db: store.Database) -> sheet.Sheet:
    match wanted.topic, wanted.page, wanted.unkept:
        case str(topic), None, None:
            return sheet.topic_sheet(db, topic)
        case None, str(page), None:
            return sheet.page_sheet(db, page)
        case None, None, Unkept() as unkept:
            return sheet.unkept_sheet(db, KeptPage(**msgspec.structs.asdict(unkept)))
    raise invalid("Give exactly one of topic, page and unkept.")


def hello() -> Json:
    return _json(Proofs(secret.proofs(request.environ["SERVER_PORT"], _body(Hello).nonce)))


def changes() -> Json:
    return _json(editing.save(_body(Changes).changes))


def state() -> Json:
    return _json(store.read(contents.state))


def page() -> Json:
    wanted = _body(PageWanted)
    return _json(PageIfKept(store.read(lambda db: contents.page_named(db, wanted.page, wanted.text))))


def topic() -> Json:
    return _json(store.read(partial(glossary.topic_named, name=_body(TopicWanted).topic)))


def explained() -> Json:
    term = _body(TermWanted)
    return _json(
        Places(store.read(lambda db: glossary.places_explaining(db, term.keys, term.language, term.page)))
    )


def study_sheet() -> Json:
    wanted = _body(SheetWanted)
    return _json(files.sheet_file(store.read(partial(_sheet, wanted)), wanted.format))


def markdown() -> Json:
    return _json(files.markdown_file(_body(Handout)))


def blanks() -> Json:
    clozes = sheet.clozes_of(store.read(partial(_sheet, _body(SheetWanted))))
    return _json(Blanks(tuple(cloze.blank for cloze in clozes)))


def export() -> Json:
    return _json(files.export_file())


def restore() -> Json:
    return _json(Restored(files.restore_file(_body(Backup).data), store.read(store.identity)[1]))


def notebook_routes() -> Blueprint:
    routes, queue = Blueprint("notebook", __name__), JobQueue(MAX_WAITING_QUESTIONS)
    routes.before_request(_check_secret)
    for view in (hello, changes, state, page, topic, explained, blanks, export, restore):
        routes.post(f"/notebook/{view.__name__}")(view)
    routes.post("/notebook/sheet")(study_sheet)
    routes.post("/markdown")(markdown)

    @routes.post("/notebook/ask")
    def ask() -> Json:
        name, asked = _body(TopicWanted).topic, _body(Question)
        return queue.run(lambda: _json(search.ask_topic(name, asked.question, asked.top)))

    return routes
