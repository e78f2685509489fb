"""A request's body as the options of a job. A null is the same as an absent field."""

from skimlight.document import Json
from skimlight.document_json import flag_field, invalid, text_field
from skimlight.lookup.finding import LookupQuery
from skimlight.sections.summarising import SectionOptions
from skimlight.terms.finding import TermOptions


def _given(body: Json, *names: str) -> Json:
    return {name: body[name] for name in names if body.get(name) is not None}


def term_options(body: Json) -> TermOptions:
    flags: Json = {name: flag_field(body, name) for name in ("ngrams", "explain")}
    return TermOptions(**_given(body, "top", "method", "relatedness", "k"), **flags)


def section_options(body: Json) -> SectionOptions:
    only = body.get("only")
    if only is not None and not isinstance(only, list):
        raise invalid("only must be a list of section numbers, such as [0, 1].")
    return SectionOptions(**_given(body, "top", "method"), only=None if only is None else tuple(only))


def lookup_query(body: Json) -> LookupQuery:
    term, context, exclude = (text_field(body, name) for name in ("term", "context", "exclude"))
    return LookupQuery(term, context, flag_field(body, "live"), flag_field(body, "private"), exclude)
