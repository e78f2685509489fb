"""Errors that several readers raise."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from skimlight.document import limits
from skimlight.errors import SkimlightError

T = TypeVar("T")
FORMATS = "PDF, EPUB, HTML, Markdown, plain text and JSON"


def damaged(kind: str) -> SkimlightError:
    return SkimlightError("damaged", f"This {kind} is damaged or incomplete. Download or export it again.")


def empty() -> SkimlightError:
    return SkimlightError("empty", "This file is empty: it has no text. Check that it was saved in full.")


def unsupported(what: str, advice: str = "Save or export it as one of those.") -> SkimlightError:
    return SkimlightError("unsupported-format", f"This is {what}. Skimlight reads {FORMATS}. {advice}")


def too_large(what: str, limit: int) -> SkimlightError:
    return SkimlightError(
        "too-large", f"{what} is over the limit of {limit // 2**20} MB. Split it into parts."
    )


def too_deep() -> SkimlightError:
    return SkimlightError(
        "too-large", "This file's markup is nested too deeply to be a document. Save it as plain text."
    )


def within_paragraph_limit(paragraphs: Iterable[T]) -> list[T]:
    """Collect the items, and raise as soon as there are too many, without reading the rest."""
    taken = list(islice(paragraphs, limits.MAX_PARAGRAPHS + 1))
    limits.require_at_most(len(taken), limits.MAX_PARAGRAPHS, "paragraphs or more")
    return taken
