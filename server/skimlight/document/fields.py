"""Field annotations for requests and responses, and validation against them with msgspec."""

import json
import re
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from msgspec import Meta, ValidationError, convert

from skimlight.errors import invalid

T = TypeVar("T")
Score = Annotated[float, Meta(ge=0, le=1)]
EXAMPLE = '{"paragraphs": ["Some text."]}'

_PLACE = re.compile(r" - at `\$\.(.*)`$")
_NAMES = {str: "a string", bool: "true or false", int: "a whole number"}


def about(description: str) -> Meta:
    return Meta(description=description)


def between(lowest: int, highest: int) -> Meta:
    return Meta(ge=lowest, le=highest)


def checked(record: object, declared: type[T]) -> T:
    """Validate a dict or dataclass as `declared`. Unknown keys are ignored, and null means absent."""
    if isinstance(record, dict):
        record = {
            name: value for name, value in record.items() if value is not None and isinstance(name, str)
        }
    try:
        return convert(record, declared, from_attributes=not isinstance(record, dict))
    except UnicodeEncodeError:
        # msgspec trips on half a surrogate pair in a key, or in a field that is no string.
        text = json.dumps(record, ensure_ascii=False, default=repr)
        return checked(json.loads(text.encode(errors="replace")), declared)
    except ValidationError as error:
        place = _PLACE.search(str(error))
        raise invalid(_error_message(declared, place[1]) if place else f"{error}.") from None


def _error_message(declared: Any, place: str) -> str:
    """Say what the field at `place`, a path such as "sections[0].level", must be."""
    for step in re.finditer(r"\.?(\w+)|\[\d+\]", place):
        outer = _choices(declared)[0]
        if not step[1] and get_args(outer)[0] is str:
            place = place[: step.start()]
            break
        declared = get_type_hints(outer, include_extras=True)[step[1]] if step[1] else get_args(outer)[0]
    return f"{place} must be {_expected(declared)}."


def _choices(declared: Any) -> list[Any]:
    """Return the bare types that a field may have, apart from None."""
    if get_origin(declared) is Annotated:
        return _choices(get_args(declared)[0])
    if get_origin(declared) in (Union, UnionType):
        return [bare for one in get_args(declared) if one is not NoneType for bare in _choices(one)]
    return [declared]


def _expected(declared: Any) -> str:
    """Describe a field's type in words."""
    for part in (declared, *get_args(declared)[:1]):
        for meta in getattr(part, "__metadata__", ()):
            if meta.le is not None:
                return f"a whole number from {meta.ge:,} to {meta.le:,}"
            if meta.extra:
                return str(meta.extra["expected"])
    choices = _choices(declared)
    if get_origin(choices[0]) is Literal:
        return f"one of: {', '.join(get_args(choices[0]))}"
    if get_origin(choices[0]) is tuple:
        return f"a list of {'strings' if get_args(choices[0])[0] is str else 'objects'}"
    return " or ".join(_NAMES.get(one, f"an object such as {EXAMPLE}") for one in choices)


LanguageUsed = Annotated[str | None, about("The language that the text was read in. Null if it is in none.")]
