"""The routes: each reads a body, calls the library, and shapes the answer."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, request
from msgspec import Struct
from msgspec.structs import asdict

from skimlight import library
from skimlight.document import Json
from skimlight.document.fields import checked
from skimlight.document.json_form import load_object, parse_document
from skimlight.document.options import (
    IndexWanted,
    LookupQuery,
    NamedTerm,
    Prefix,
    Privacy,
    SectionOptions,
    TermInContext,
    TermOptions,
)
from skimlight.errors import SkimlightError, invalid
from skimlight.indexes.damage import explained_damage
from skimlight.indexes.download.sources import WITH_STARTER, starter
from skimlight.indexes.progress import Progress
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.knowledge.store import StoredLocalIndex, let_go, open_indexes
from skimlight.languages.registry import NAMES
from skimlight.lookup.wiki import wiki_to_ask
from skimlight.questions.download import ModelDownload
from skimlight.version import API_VERSION, __version__
from skimlight.web.answers import LanguageStatus, Status, Suggestions, answer_json
from skimlight.web.queues import JobQueue

T = TypeVar("T")


def _body() -> Json:
    return load_object(request.get_data(cache=False))


def _arguments(body: Json, declared: type[Struct]) -> Json:
    return asdict(checked(body, declared))


def _with_knowledge(provider: KnowledgeProvider, job: Callable[[KnowledgeBase], T]) -> T:
    """Run a job on the current index. If that proves damaged, run it again on the fallback."""
    knowledge, indexes = provider.current(), open_indexes()
    try:
        with explained_damage(lambda: (index.folder for index in open_indexes())):
            return job(knowledge)
    except SkimlightError as error:
        # The job may have been the first to open its language's index.
        indexes += open_indexes()
        if error.code != "damaged-index" or not _has_changed(provider, knowledge, indexes):
            raise
    finally:
        if _has_changed(provider, knowledge, indexes):
            let_go()
    return _with_knowledge(provider, job)


def _has_changed(
    provider: KnowledgeProvider, knowledge: KnowledgeBase, indexes: list[StoredLocalIndex]
) -> bool:
    return provider.current() is not knowledge or not set(indexes) <= set(open_indexes())


def _page_job(
    provider: KnowledgeProvider, job: Callable[..., object], declared: type[Struct]
) -> Callable[[], Json]:
    """Validate a request before it is queued, since a raw parsed body can take far more memory."""
    body = _body()
    document, private, options = (
        parse_document(body),
        checked(body, Privacy).private,
        _arguments(body, declared),
    )

    def answer(knowledge: KnowledgeBase) -> Json:
        # Nothing from a private window goes to Wikipedia or into its cache.
        allowed = knowledge.local() if private else knowledge
        return answer_json(job(document, **options, knowledge=allowed), document)

    return lambda: _with_knowledge(provider, answer)


def _uses_job() -> Callable[[], Json]:
    body = _body()
    document, term = parse_document(body), checked(body, NamedTerm).term
    return lambda: answer_json(library.find_uses(document, term), document)


def _quick_job(provider: KnowledgeProvider, job: Callable[..., T], declared: type[Struct]) -> T:
    arguments = _arguments(_body(), declared)
    return _with_knowledge(provider, lambda knowledge: job(**arguments, knowledge=knowledge))


def _wanted_language() -> str:
    code = checked(_body(), IndexWanted).language
    if code not in WITH_STARTER:
        raise invalid(f"language must be one of {', '.join(WITH_STARTER)}.")
    return code


def _language_status(provider: KnowledgeProvider, code: str, download: Progress | None) -> LanguageStatus:
    size = starter(code).size
    return LanguageStatus(code, NAMES[code], provider.articles(code), size, wiki_to_ask(code), download)


def page_routes(provider: KnowledgeProvider) -> Blueprint:
    routes = Blueprint("pages", __name__)
    terms_queue, sections_queue = JobQueue(), JobQueue()

    @routes.post("/terms")
    def terms() -> Json:
        return terms_queue.run(_page_job(provider, library.find_terms, TermOptions))

    @routes.post("/uses")
    def uses() -> Json:
        return terms_queue.run(_uses_job())

    @routes.post("/sections")
    def sections() -> Json:
        return sections_queue.run(_page_job(provider, library.summarise_sections, SectionOptions))

    return routes


def quick_routes(provider: KnowledgeProvider, model: ModelDownload, command: str = "skimlight") -> Blueprint:
    routes = Blueprint("quick", __name__)

    @routes.get("/status")
    def status() -> Json:
        knowledge = provider.current()
        return answer_json(
            Status(
                "skimlight",
                __version__,
                API_VERSION,
                knowledge.describe(),
                provider.download(),
                knowledge.notices(),
                model.status(),
                command,
                wiki_to_ask(),
                tuple(_language_status(provider, code, provider.download(code)) for code in WITH_STARTER),
            )
        )

    @routes.post("/indexes")
    def indexes() -> Json:
        code = _wanted_language()
        return answer_json(_language_status(provider, code, provider.get_index(code)))

    @routes.post("/indexes/cancel")
    def cancel_download() -> Json:
        code = _wanted_language()
        provider.cancel_download(code)
        return answer_json(_language_status(provider, code, provider.download(code)))

    @routes.post("/lookup")
    def lookup() -> Json:
        return answer_json(_quick_job(provider, library.look_up, LookupQuery))

    @routes.post("/suggest")
    def suggest() -> Json:
        titles = _quick_job(provider, library.suggest_titles, Prefix)
        return answer_json(Suggestions(titles))

    @routes.post("/explain")
    def explain() -> Json:
        return answer_json(_quick_job(provider, library.explain_term, TermInContext))

    return routes
