"""Rejoin words that typesetting has split, at a line-end hyphen or after a drop cap."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files

_WORD = re.compile(r"[^\W\d_]+")
_WORD_OR_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*+")
_LONGEST_PART = 40
# For each language, words that identify it, and the conjunctions that follow a suspended hyphen in it.
# Dutch "in- en uitvoer" keeps its hyphen, but "en" is only a syllable in German "Frau-en".
_CONJUNCTIONS = {
    "en": ("the and that with", "and or nor to versus"),
    "de": ("der und das ist nicht mit", "und oder bzw sowie bis"),
    "nl": ("het een van voor niet zijn", "en of tot noch als dan"),
    "fr": ("les est une dans pour", "et ou"),
    "es": ("el los las y", "y e o u"),
    "pt": ("os uma não em ao", "e ou"),
    "it": ("il che della di sono", "e o ed"),
    "pl": ("się w z jest nie", "i lub albo oraz"),
    "ru": ("в на не что", "и или либо"),
}
_AFTER_CONJUNCTION = re.compile(r"[ /]|(?<=bzw)\.")
_PREFIXES = (
    *("con", "dis", "inter", "mis", "out", "over", "per"),
    *("pre", "pro", "sub", "super", "trans", "under"),
)
_SUFFIXES = (
    *("able", "ability", "age", "ant", "ate", "ing", "ion"),
    *("ions", "less", "man", "men", "ness", "ship"),
)
DROP_CAP = re.compile(r"[“‘\"'«(]? ?[A-ZÀ-ÖØ-ÞΑ-ΩА-Я]['’]?")
_WORDS_OF_ONE_LETTER = ("A", "I", "O")
_COMMON_RANK = 30_000


@cache
def word_ranks() -> dict[str, int]:
    """Map English words to frequency ranks. Importing the lexicon's module would load scipy."""
    rows = (files("skimlight") / "languages" / "english" / "lexicon.tsv").read_text("utf-8").splitlines()
    return {row.partition("\t")[0]: rank for rank, row in enumerate(rows)}


def _stands_alone(part: str) -> bool:
    return len(part) > 2 and word_ranks().get(part, 10**6) < 15_000


class Hyphens:
    """Decides whether a line-end hyphen stays: by the document's own spelling, then by common English."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines

    @cached_property
    def _counts(self) -> Counter[str]:
        counts = Counter(_WORD_OR_COMPOUND.findall("\n".join(self._lines).lower()))
        for compound in [word for word in counts if word.count("-") > 1]:
            parts = compound.split("-")
            counts.update(map("-".join, zip(parts, parts[1:], strict=False)))  # noqa: RUF007
        return counts

    @cached_property
    def _conjunctions(self) -> set[str]:
        """The conjunctions of the document's language, or of all that are equally likely."""
        votes = {
            own: sum(self._counts[word] for word in words.split()) for words, own in _CONJUNCTIONS.values()
        }
        return {word for own, count in votes.items() if count == max(votes.values()) for word in own.split()}

    def separator(self, before: str, after: str) -> str:
        """Return what replaces the hyphen and line break between `before` and `after`: "", "-" or "- "."""
        if after[0] == "-" and after[1:2].isalnum():
            return ""  # Polish, Portuguese and Spanish repeat a compound's hyphen on the next line.
        left, right = _WORD.match(before[: -_LONGEST_PART - 1 : -1]), _WORD.match(after[:_LONGEST_PART])
        if not left or not right:
            return "-"
        first, second = left[0][::-1].lower(), right[0].lower()
        solid, hyphenated = self._counts[first + second], self._counts[f"{first}-{second}"]
        if solid or hyphenated:
            return "" if solid >= hyphenated else "-"
        if after[0].isupper() and not before[-1].isupper():
            return "-"
        # An English word such as "into" is evidence only in English.
        is_english_word = first + second in word_ranks()
        if second in self._conjunctions and _AFTER_CONJUNCTION.match(after, len(second)):
            return "" if is_english_word and "and" in self._conjunctions else "- "
        if is_english_word:
            return ""
        in_compound = "-" in (before[-len(first) - 1 : -len(first)], after[len(second) : len(second) + 1])
        is_acronym = before[-1].isupper() and after[0].islower()
        is_affixed = first in _PREFIXES or second in _SUFFIXES
        are_words = _stands_alone(first) and _stands_alone(second) and not is_affixed
        return "-" if in_compound or is_acronym or are_words else ""


def join_drop_cap(initial: str, rest: str) -> str:
    """Prefix a drop cap to its text, with a space if it is a word itself ("A core", but "About")."""
    rest = rest.lstrip()
    word = match[0].lower() if (match := _WORD.match(rest)) else ""
    ranks, letter = word_ranks(), initial[-1]
    stands_alone = ranks.get(word, _COMMON_RANK) < _COMMON_RANK and letter.lower() + word not in ranks
    return initial + " " * (letter in _WORDS_OF_ONE_LETTER and stands_alone) + rest
