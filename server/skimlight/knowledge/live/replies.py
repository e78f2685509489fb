"""Parse the Action API's answers, in either `formatversion`."""

import html
import re
from dataclasses import dataclass

from skimlight.document import Json
from skimlight.knowledge.live.failures import Unavailable
from skimlight.knowledge.live.transport import NOT_AN_ANSWER
from skimlight.text.spelling import visible

_TAG = re.compile(r"<[^<>]*>")
_REDIRECT = re.compile(r"\s*#redirect", re.IGNORECASE)
# A formula comes as deeply indented lines, one for each symbol, and then its TeX.
_FORMULA = re.compile(r"(?:\n {2,}[^\n]*)+\n?")


@dataclass(frozen=True, slots=True)
class Hit:
    title: str
    snippet: str


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    lead: tuple[str, ...]
    redirects: tuple[str, ...]
    is_disambiguation: bool


@dataclass(frozen=True, slots=True)
class Reply:
    hits: tuple[Hit, ...] = ()
    pages: tuple[Page, ...] = ()
    """In the order of the search that found them, if one did."""
    completions: tuple[str, ...] = ()
    suggestion: str = ""
    is_partial: bool = False
    """A search that times out still succeeds, with a warning and only some of its hits."""


def parse_reply(answer: Json) -> Reply:
    try:
        if "query" in answer or "batchcomplete" in answer:
            return _reply(answer.get("query", {}), "search" in answer.get("warnings", {}))
    except (AttributeError, LookupError, TypeError, ValueError):
        pass
    raise Unavailable(NOT_AN_ANSWER)


def _reply(query: Json, is_partial: bool) -> Reply:
    info, listed = query.get("searchinfo", {}), query.get("pages", [])
    pages = sorted(listed.values() if isinstance(listed, dict) else listed, key=lambda p: p.get("index", 0))
    hits = (Hit(visible(hit["title"]), _text(hit.get("snippet", ""))) for hit in query.get("search", []))
    return Reply(
        tuple(hit for hit in hits if not _REDIRECT.match(hit.snippet)),
        tuple(
            _page(page, [*query.get("redirects", []), *query.get("converted", [])])
            for page in pages
            if _is_article(page)
        ),
        tuple(visible(entry["title"]) for entry in query.get("prefixsearch", [])),
        visible(info.get("suggestion", "")),
        is_partial,
    )


def _text(snippet: str) -> str:
    """Strip a snippet's tags, then unescape it. An escaped tag is part of the article's text."""
    return visible(html.unescape(_TAG.sub("", snippet)))


def _is_article(page: Json) -> bool:
    return page.get("ns") == 0 and "missing" not in page and "invalid" not in page


def _page(page: Json, redirects: list[Json]) -> Page:
    return Page(
        visible(page["title"]),
        tuple(filter(None, map(visible, _FORMULA.sub(" … ", page.get("extract", "")).split("\n")))),
        tuple(visible(redirect["from"]) for redirect in redirects if redirect["to"] == page["title"]),
        "disambiguation" in page.get("pageprops", {}),
    )
