"""The routes: each reads a body, calls the library, and shapes the answer."""

from collections.abc import Callable

from flask import Blueprint, request
from msgspec import Struct
from msgspec.structs import asdict

from skimlight import library
from skimlight.api.answers import Status, Suggestions, answer_json
from skimlight.document import Json
from skimlight.document.fields import checked
from skimlight.document.json_form import load_object, parse_document
from skimlight.document.options import (
    LookupQuery,
    Prefix,
    Privacy,
    SectionOptions,
    TermInContext,
    TermOptions,
)
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.version import API_VERSION, __version__
from skimlight.web.lanes import Lane


def _body() -> Json:
    return load_object(request.get_data(cache=False))


def _arguments(body: Json, declared: type[Struct]) -> Json:
    return asdict(checked(body, declared))


def _page_job(
    provider: KnowledgeProvider, job: Callable[..., object], declared: type[Struct]
) -> Callable[[], Json]:
    """Only what is checked waits for a turn: a body, with its unknown keys, can be thirty times its size."""
    body = _body()
    document, private, options = (
        parse_document(body),
        checked(body, Privacy).private,
        _arguments(body, declared),
    )
    # Nothing from a private window goes to Wikipedia or into its cache.
    knowledge = provider.current().local() if private else provider.current()
    return lambda: answer_json(job(document, **options, knowledge=knowledge), document)


def page_routes(provider: KnowledgeProvider) -> Blueprint:
    routes = Blueprint("pages", __name__)
    terms_lane, sections_lane = Lane(), Lane()

    @routes.post("/terms")
    def terms() -> Json:
        return terms_lane.run(_page_job(provider, library.find_terms, TermOptions))

    @routes.post("/sections")
    def sections() -> Json:
        return sections_lane.run(_page_job(provider, library.summarise_sections, SectionOptions))

    return routes


def quick_routes(provider: KnowledgeProvider) -> Blueprint:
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
            )
        )

    @routes.post("/lookup")
    def lookup() -> Json:
        return answer_json(library.look_up(**_arguments(_body(), LookupQuery), knowledge=provider.current()))

    @routes.post("/suggest")
    def suggest() -> Json:
        titles = library.suggest_titles(**_arguments(_body(), Prefix), knowledge=provider.current())
        return answer_json(Suggestions(titles))

    @routes.post("/explain")
    def explain() -> Json:
        return answer_json(
            library.explain_term(**_arguments(_body(), TermInContext), knowledge=provider.current())
        )

    return routes
