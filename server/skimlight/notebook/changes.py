"""The changes that a notebook accepts. Browsers send lists of them, and an export is one long list."""

import json
from typing import Annotated, Any, TypedDict

import msgspec
from msgspec import Meta, Struct

from skimlight.document import Json
from skimlight.errors import invalid

Name = Annotated[str, Meta(pattern=r"\S", max_length=200)]
Key = Annotated[str, Meta(min_length=1, max_length=1000)]
PageName = Annotated[str, Meta(min_length=1, max_length=4000)]
Passage = Annotated[str, Meta(max_length=20_000)]


class Reference(Struct, frozen=True, rename="camel"):
    """An encyclopedia's or a dictionary's explanation of a term, with its credit."""

    text: str
    kind: str = "article"
    title: str = ""
    url: str = ""
    source: str = ""
    licence: str = ""
    licence_url: str = ""

    @property
    def credit(self) -> str:
        return ", ".join(filter(None, (self.title, self.source, self.licence)))


class KeptTerm(Struct, frozen=True):
    key: Key
    text: str = ""
    other_keys: tuple[str, ...] = ()
    alias: str | None = None
    quote: str | None = None
    defines: bool = False
    explanation: Reference | None = None
    ticked: bool = True
    added: dict[str, Any] | None = None
    choice: dict[str, Any] | None = None
    opening: str | None = None
    """The start of the section that it heads, which the notebook finds itself."""

    @property
    def keys(self) -> tuple[str, ...]:
        return self.key, *self.other_keys


class PickFields(TypedDict, total=False):
    text: str
    other_keys: list[str]
    alias: str | None
    quote: str | None
    defines: bool
    explanation: Reference | None
    ticked: bool
    added: dict[str, Any] | None
    choice: dict[str, Any] | None


class MarkFields(TypedDict, total=False):
    exact: Annotated[str, Meta(pattern=r"\S", max_length=20_000)]
    prefix: Passage
    suffix: Passage
    note: str
    lost: bool
    place: dict[str, Any] | None


class GlossFields(TypedDict, total=False):
    text: Name | None
    explanation: str | None
    hidden: bool


class KnownFields(TypedDict):
    text: str
    other_keys: list[str]


class _Change(Struct, frozen=True, kw_only=True, tag_field="op", tag=str.lower):
    id: Annotated[str, Meta(min_length=1, max_length=100)]
    at: Annotated[int, Meta(ge=0, le=2**53, description="When the reader acted, in milliseconds since 1970.")]


class Keep(_Change, frozen=True):
    page: PageName
    topic: Name
    document: dict[str, Any]
    url: str = ""
    title: str = ""
    language: str = "en"
    terms: tuple[KeptTerm, ...] = ()
    sentences: tuple[str, ...] = ()


class Move(_Change, frozen=True):
    page: PageName
    topic: Name


class Forget(_Change, frozen=True):
    page: PageName


class Pick(_Change, frozen=True):
    page: PageName
    key: Key
    set: PickFields


class Mark(_Change, frozen=True):
    page: PageName
    mark: Key
    set: MarkFields
    was: str | None = None


class Unmark(_Change, frozen=True):
    page: PageName
    mark: Key


class Gloss(_Change, frozen=True):
    topic: Name
    key: Key
    set: GlossFields
    was: str | None = None


class Rename(_Change, frozen=True):
    topic: Name
    name: Name


class Drop(_Change, frozen=True):
    topic: Name


class Start(_Change, frozen=True):
    """Make a topic that has no pages yet."""

    topic: Name


class Know(_Change, frozen=True):
    language: Annotated[str, Meta(pattern=r"^[a-z]{2,3}$")]
    key: Key
    known: bool
    text: str = ""
    other_keys: tuple[str, ...] = ()


class Option(_Change, frozen=True):
    name: Key
    value: Any = None


Change = Keep | Move | Forget | Pick | Mark | Unmark | Gloss | Rename | Drop | Start | Know | Option


def well_formed(value: object) -> bytes:
    """Write JSON as UTF-8. Half a surrogate pair becomes "?", so that offsets stay the same."""
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")


def parse_change(record: Json) -> Change:
    try:
        change: Change = msgspec.json.decode(well_formed(record), type=Change)
    except (msgspec.DecodeError, RecursionError) as error:
        raise invalid(f"This change is malformed ({error}). Reload the extension.") from None
    return change
