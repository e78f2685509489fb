"""The routes: each reads a body, calls the library, and shapes the answer."""

from collections.abc import Callable
from dataclasses import asdict
from typing import TypeVar

from flask import Blueprint, request

from skimlight import limits
from skimlight.answers import sections_json, terms_json
from skimlight.document import Document, Json
from skimlight.document_json import flag_field, load_object, parse_document, text_field
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.lookup.finding import results_for
from skimlight.sections.summarising import summaries
from skimlight.terms.explain import explain
from skimlight.terms.finding import key_terms
from skimlight.version import API_VERSION, __version__
from skimlight.web.lanes import Lane
from skimlight.web.options import lookup_query, section_options, term_options

_SUGGESTIONS = 8
Options = TypeVar("Options")


def _body() -> Json:
    return load_object(request.get_data(cache=False))


def _knowledge_for(body: Json, provider: KnowledgeProvider) -> KnowledgeBase:
    """Nothing from a private window goes to Wikipedia or into its cache."""
    return provider.current().local() if flag_field(body, "private") else provider.current()


def _page_job(
    provider: KnowledgeProvider, options_in: Callable[[Json], Options]
) -> tuple[Document, KnowledgeBase, Options]:
    """Only these wait for a turn: a parsed body, with its unknown keys, can be thirty times its size."""
    body = _body()
    return parse_document(body), _knowledge_for(body, provider), options_in(body)


def page_routes(provider: KnowledgeProvider) -> Blueprint:
    routes = Blueprint("pages", __name__)
    terms_lane, sections_lane = Lane(), Lane()

    @routes.post("/terms")
    def terms() -> Json:
        document, knowledge, options = _page_job(provider, term_options)
        return terms_lane.run(lambda: terms_json(key_terms(document, knowledge, options), document))

    @routes.post("/sections")
    def sections() -> Json:
        document, knowledge, options = _page_job(provider, section_options)
        return sections_lane.run(lambda: sections_json(summaries(document, knowledge, options), document))

    return routes


def quick_routes(provider: KnowledgeProvider) -> Blueprint:
    routes = Blueprint("quick", __name__)

    @routes.get("/status")
    def status() -> Json:
        knowledge = provider.current()
        return {
            "name": "skimlight",
            "version": __version__,
            "api": API_VERSION,
            "knowledge": knowledge.describe(),
            "download": provider.download(),
            "notices": [asdict(notice) for notice in knowledge.notices()],
        }

    @routes.post("/lookup")
    def lookup() -> Json:
        return asdict(results_for(lookup_query(_body()), provider.current()))

    @routes.post("/suggest")
    def suggest() -> Json:
        prefix = text_field(_body(), "prefix")[: limits.MAX_TERM_CHARACTERS]
        return {"suggestions": provider.current().suggestions(prefix, _SUGGESTIONS) if prefix.strip() else []}

    @routes.post("/explain")
    def why() -> Json:
        query = lookup_query(_body())
        knowledge = provider.current().without(query.exclude)
        explanation = explain(query.term, query.context[: limits.MAX_CONTEXT_CHARACTERS], knowledge)
        return asdict(explanation) | {"notices": [asdict(notice) for notice in knowledge.notices()]}

    return routes
