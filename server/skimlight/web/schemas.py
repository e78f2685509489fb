"""JSON Schemas of requests and answers. Bounds and choices come from the code that enforces them."""

from skimlight import limits
from skimlight.document import Json
from skimlight.knowledge.base import DEFAULT_K, MAX_K
from skimlight.sections import summarising
from skimlight.terms import finding
from skimlight.terms.relatedness import RELATEDNESS

_TEXT: Json = {"type": "string"}
_FLAG: Json = {"type": "boolean"}
_NUMBER: Json = {"type": "number"}
_COUNT: Json = {"type": "integer", "minimum": 0}
_SCORE: Json = {"type": "number", "minimum": 0, "maximum": 1}


def named(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _list(item: Json, **bounds: int) -> Json:
    return {"type": "array", "items": item, **bounds}


def _whole(lowest: int, highest: int, default: int | None = None) -> Json:
    bounded = {"type": "integer", "minimum": lowest, "maximum": highest}
    return bounded if default is None else bounded | {"default": default}


def _choice(*choices: str) -> Json:
    return {"type": "string", "enum": list(choices)}


def _or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def _about(schema: Json, description: str) -> Json:
    return schema | {"description": description}


def _object(required: Json, optional: Json | None = None) -> Json:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def _request(required: Json, **optional: Json) -> Json:
    """In a request, a null is the same as an absent field."""
    return _object(required, {name: _or_null(schema) for name, schema in optional.items()})


def _span(**more: Json) -> Json:
    place = {"section": _COUNT, "paragraph": _COUNT, "start": _COUNT, "end": _COUNT}
    return _about(
        _object(place | more, {"page": _about(_COUNT, "Only if the document has pages.")}),
        "Counted from 0. start and end are in UTF-16 units of the paragraph as sent.",
    )


_PARAGRAPHS = _list(_TEXT, maxItems=limits.MAX_PARAGRAPHS)
_SECTIONS = _list(named("Section"), maxItems=limits.MAX_SECTIONS)


def _document_with(**options: Json) -> Json:
    fields = _request(
        {},
        sections=_SECTIONS,
        paragraphs=_about(_PARAGRAPHS, "Short for one section."),
        id=_about({"type": ["string", "integer"]}, "Echoed in the answer."),
        title=_about(_TEXT, "The Wikipedia article of this name is left out of the evidence."),
        language=_about(_TEXT, "Not used: the text itself decides whether it is English."),
        pages=_list(named("PageStart")),
        private=_about(_FLAG, "Use the local index alone, even under --knowledge live."),
        **options,
    )
    return fields | {"anyOf": [_object({"sections": _SECTIONS}), _object({"paragraphs": _PARAGRAPHS})]}


_NOTICES = {"notices": _list(named("Notice"))}
_ECHO = {"id": {"description": "As sent."}}
_TERM = {"term": _TEXT | {"pattern": r"\S", "maxLength": limits.MAX_TERM_CHARACTERS}}
_CONTEXT = _about(
    _TEXT, f"The text around the term. The first {limits.MAX_CONTEXT_CHARACTERS:,} characters count."
)
_EXCLUDE = _about(_TEXT, "The title of the page being read.")
_KEY = _about(_TEXT, "The concept's normal form: lower case and singular.")
_DEFINITION = _about(_or_null(named("Span")), "The document's own defining sentence.")
_URL = _about(_TEXT, "An http(s) address, or empty.")
_KNOWLEDGE = {"kind": _choice("vectors", "local"), "name": _TEXT, "articles": _COUNT, "live": _FLAG}
_DOWNLOAD = {
    "state": _choice("downloading", "building", "waiting", "failed"),
    "message": _TEXT,
    "done": _COUNT,
    "total": _or_null(_COUNT),
    "unit": _choice("bytes", "articles"),
}

SCHEMAS: dict[str, Json] = {
    "Section": _object(
        {},
        {
            "paragraphs": _PARAGRAPHS,
            "heading": _or_null(_TEXT),
            "level": _about(_or_null(_whole(1, limits.MAX_LEVEL, 2)), "The lead is 1, and an h2 is 2."),
            "kind": _about(_or_null(_TEXT), '"abstract" marks an abstract.'),
        },
    ),
    "PageStart": _object({}, dict.fromkeys(("number", "section", "paragraph", "start"), _whole(0, 2**31, 0))),
    "Document": _object(
        {"title": _TEXT, "language": _TEXT, "sections": _SECTIONS},
        {"pages": _list(named("PageStart"))} | _ECHO,
    ),
    "Span": _span(),
    "ScoredSpan": _span(score=_SCORE),
    "Highlight": _span(text=_TEXT, score=_SCORE, term=_TEXT, key=_KEY, definition=_DEFINITION),
    "Passage": _object({"title": _TEXT, "url": _URL, "text": _TEXT, "relatedness": _NUMBER}),
    "Term": _object(
        {
            "text": _TEXT,
            "key": _KEY,
            "score": _SCORE,
            "cti": _or_null(_NUMBER),
            "spans": _list(named("ScoredSpan")),
            "alias": _about(_or_null(_TEXT), "The term's acronym."),
            "alias_spans": _list(named("ScoredSpan")),
            "definition": _DEFINITION,
            "passages": _about(_list(named("Passage")), "Empty unless explain is true."),
        }
    ),
    "Phrase": _object(
        {
            "text": _TEXT,
            "score": _SCORE,
            "spans": _list(named("Span")),
            "measures": {"type": "object", "additionalProperties": _NUMBER},
        }
    ),
    "SectionSummary": _object(
        {
            "heading": _TEXT,
            "level": _whole(1, limits.MAX_LEVEL),
            "words": _about(_COUNT, "Subsections included."),
            "phrases": _list(named("Phrase")),
            "sentence": _about(_or_null(named("Span")), "The key sentence."),
        }
    ),
    "Result": _object(
        {
            "title": _TEXT,
            "summary": _TEXT,
            "url": _URL,
            "source": _TEXT,
            "match": _choice("exact", "sense", "close", "search"),
        }
    ),
    "Notice": _object({"code": _TEXT, "message": _TEXT}),
    "Error": _object({"error": named("Notice")}),
    "TermsRequest": _document_with(
        top=_whole(1, limits.MAX_TOP, finding.TermOptions().top),
        method=_choice(*finding.METHODS),
        relatedness=_about(_choice(*RELATEDNESS), "For cti and cti+."),
        k=_about(_whole(1, MAX_K, DEFAULT_K), "Contexts for each term, for cti and cti+."),
        ngrams=_about(_FLAG, "Rank all n-grams, for cti, cti+ and the baselines."),
        explain=_about(_FLAG, "Fill each term's passages."),
    ),
    "TermsAnswer": _object(
        {"terms": _list(named("Term")), "highlights": _list(named("Highlight"))} | _NOTICES, _ECHO
    ),
    "SectionsRequest": _document_with(
        top=_whole(1, limits.MAX_PHRASES, summarising.SectionOptions().top),
        method=_choice(*summarising.METHODS),
        only=_about(_list(_whole(0, limits.MAX_SECTIONS)), "Other sections get no phrases or sentence."),
    ),
    "SectionsAnswer": _object({"sections": _list(named("SectionSummary"))} | _NOTICES, _ECHO),
    "LookupRequest": _request(
        _TERM,
        context=_CONTEXT,
        exclude=_EXCLUDE,
        live=_about(_FLAG, "Wikipedia itself may be asked."),
        private=_about(_FLAG, "Nothing is cached."),
    ),
    "LookupAnswer": _object({"results": _list(named("Result"))} | _NOTICES),
    "SuggestRequest": _request({}, prefix=_TEXT),
    "SuggestAnswer": _object({"suggestions": _list(_TEXT)}),
    "ExplainRequest": _request(_TERM, context=_CONTEXT, exclude=_EXCLUDE),
    "ExplainAnswer": _object({"cti": _NUMBER, "passages": _list(named("Passage"))} | _NOTICES),
    "ReadRequest": _request({"data": _TEXT | {"format": "byte", "contentEncoding": "base64"}}, name=_TEXT),
    "Status": _object(
        {
            "name": _choice("skimlight"),
            "version": _TEXT,
            "api": _COUNT,
            "knowledge": _object(_KNOWLEDGE),
            "download": _or_null(_object(_DOWNLOAD)),
        }
        | _NOTICES
    ),
}
