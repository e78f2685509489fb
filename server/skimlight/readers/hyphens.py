"""Whether a hyphen at the end of a line belongs to the word."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files

_WORD = re.compile(r"[^\W\d_]+")
_WORD_OR_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*+")
_LONGEST_PART = 40
_AFTER_OPEN_HYPHEN = ("and", "or", "to", "und", "oder", "и", "или")
_PREFIXES = (
    "con",
    "dis",
    "inter",
    "mis",
    "out",
    "over",
    "per",
    "pre",
    "pro",
    "sub",
    "super",
    "trans",
    "under",
)
_SUFFIXES = (
    "able",
    "ability",
    "age",
    "ant",
    "ate",
    "ing",
    "ion",
    "ions",
    "less",
    "man",
    "men",
    "ness",
    "ship",
)


@cache
def word_ranks() -> dict[str, int]:
    """Common words and their ranks. `text.lexicon` would bring scipy into every reading process."""
    rows = (files("skimlight") / "languages" / "english" / "lexicon.tsv").read_text("utf-8").splitlines()
    return {row.partition("\t")[0]: rank for rank, row in enumerate(rows)}


def _stands_alone(part: str) -> bool:
    return len(part) > 2 and word_ranks().get(part, 10**6) < 15_000


class Hyphens:
    """The document's own spelling decides first, and then common English."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines

    @cached_property
    def _counts(self) -> Counter[str]:
        counts = Counter(_WORD_OR_COMPOUND.findall("\n".join(self._lines).lower()))
        for compound in [word for word in counts if word.count("-") > 1]:
            parts = compound.split("-")
            counts.update(map("-".join, zip(parts, parts[1:], strict=False)))  # noqa: RUF007
        return counts

    def joint(self, before: str, after: str) -> str:
        """What replaces the hyphen and line break between `before` and `after`: "", "-" or "- "."""
        left, right = _WORD.match(before[: -_LONGEST_PART - 1 : -1]), _WORD.match(after[:_LONGEST_PART])
        if not left or not right:
            return "-"
        first, second = left[0][::-1].lower(), right[0].lower()
        solid, hyphenated = self._counts[first + second], self._counts[f"{first}-{second}"]
        if solid or hyphenated:
            return "" if solid >= hyphenated else "-"
        if after[0].isupper() and not before[-1].isupper():
            return "-"
        if first + second in word_ranks():
            return ""
        if second in _AFTER_OPEN_HYPHEN and after[len(second) : len(second) + 1] == " ":
            return "- "
        in_compound = "-" in (before[-len(first) - 1 : -len(first)], after[len(second) : len(second) + 1])
        is_acronym = before[-1].isupper() and after[0].islower()
        is_affixed = first in _PREFIXES or second in _SUFFIXES
        are_words = _stands_alone(first) and _stands_alone(second) and not is_affixed
        return "-" if in_compound or is_acronym or are_words else ""
