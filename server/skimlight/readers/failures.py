"""The refusals that several formats share."""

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


def unsupported(what: str, cure: str = "Save or export it as one of those.") -> SkimlightError:
    return SkimlightError("unsupported-format", f"This is {what}. Skimlight reads {FORMATS}. {cure}")


def too_large(what: str = "This file") -> SkimlightError:
    return SkimlightError(
        "too-large", f"{what} is over the limit of {limits.MAX_FILE_BYTES // 2**20} MB. Split it into parts."
    )


def too_deep() -> SkimlightError:
    return SkimlightError(
        "too-large", "This file's markup is nested too deeply to be a document. Save it as plain text."
    )


def within_paragraph_limit(paragraphs: Iterable[T]) -> list[T]:
    """Stops at the first one too many, so that the rest cost nothing."""
    taken = list(islice(paragraphs, limits.MAX_PARAGRAPHS + 1))
    limits.require_at_most(len(taken), limits.MAX_PARAGRAPHS, "paragraphs or more")
    return taken
