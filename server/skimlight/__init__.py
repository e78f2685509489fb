"""Skimlight: key terms, section summaries and quick lookup. The functions are in `skimlight.library`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from skimlight.document import Document, Emphasis, Section, Span
from skimlight.errors import SkimlightError
from skimlight.version import __version__

if TYPE_CHECKING:
    from skimlight.library import (
        ask,
        explain_term,
        find_terms,
        find_uses,
        look_up,
        make_index,
        read_file,
        suggest_titles,
        summarise_sections,
    )

__all__ = [
    "Document",
    "Emphasis",
    "Section",
    "SkimlightError",
    "Span",
    "__version__",
    "ask",
    "explain_term",
    "find_terms",
    "find_uses",
    "look_up",
    "make_index",
    "read_file",
    "suggest_titles",
    "summarise_sections",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `skimlight --help` need not wait for numpy.
    if name in __all__:
        return getattr(import_module("skimlight.library"), name)
    raise AttributeError(f"module 'skimlight' has no attribute {name!r}")
