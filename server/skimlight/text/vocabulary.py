"""A language's tokeniser, and the properties of each word that do not depend on its context."""

import re
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Protocol

import numpy as np

from skimlight.arrays import Records
from skimlight.models.encoder import Encoder
from skimlight.runtime.idle_caches import idle_cache
from skimlight.text.lexicon import UNKNOWN, Entry
from skimlight.text.spelling import word_parts
from skimlight.text.words import (
    ACRONYM,
    CAPITAL,
    CITATION,
    CLOSER,
    CONTENT,
    DOTTED,
    HAS_DIGIT,
    HYPHENATED,
    KEY_BASE,
    LETTER,
    LONGEST_WORD,
    LOWER,
    MAX_PIECES,
    PLURAL,
    SUFFIX_BUCKETS,
    TERMINAL,
    WORD,
    WORD_RECORD,
    parts_key,
)

_PACK = struct.Struct(f"<QQHHHBBfff{MAX_PIECES}H").pack
_ADDRESS = re.compile(r"://|^www\.|@|_|\.(?:com|org|net|edu|gov|io|uk|de|html?|php|pdf|txt|jpe?g|png)\b")
_TERMINALS = frozenset(".!?。")


class Splitter(Protocol):
    """A tokeniser with the interface of a regular expression whose one group matches a token."""

    def split(self, text: str, /) -> list[str]:
        """Return gaps and tokens alternately, starting and ending with a gap."""

    def findall(self, text: str, /) -> list[str]: ...


@dataclass(frozen=True, eq=False)
class Vocabulary:
    splitter: Splitter
    spaced: bool
    """Whether spaces separate its words."""
    closers: frozenset[str]
    """Quotation marks and brackets that may follow the end of a sentence."""
    plain: Callable[[str], str]
    """Strips the marks that make no difference to a word, such as soft hyphens."""
    normal_parts: Callable[[str], list[str]]
    """A token's parts, in the form that all its spellings share."""
    kind_of: Callable[[str], int]
    """CONTENT, STOP, NUMBER, DATE or POSSESSIVE, for a plain word."""
    form_of: Callable[[str, int], int]
    """From a plain word and the flags that its spelling suggests: the flags that hold in this language."""
    evidence: Callable[[str, int, Entry], float]
    """From a token, its flags and its entry: positive if it is of this language, negative if of another."""
    stop_words: frozenset[str]
    entry_of: Callable[[str], Entry]
    """For a plain word in lower case."""
    encoder: Encoder
    remembered: int = field(default=150_000, kw_only=True)
    """The size of the cache of word records."""

    def token_texts(self, text: str) -> list[str]:
        return self.splitter.findall(text)

    def normal_form(self, phrase: str) -> str:
        """The form that a phrase shares with its plural, its possessive and its other cases."""
        return " ".join(part for token in self.token_texts(phrase) for part in self.normal_parts(token))

    def phrase_key(self, phrase: str) -> int:
        return parts_key(self.normal_form(phrase).split())

    def describe(self, tokens: list[str]) -> Records:
        """Return a `WORD_RECORD` for each token."""
        if max(map(len, tokens), default=0) > LONGEST_WORD:
            tokens = [token[: LONGEST_WORD + 1] for token in tokens]
        return np.frombuffer(b"".join(map(self._record, tokens)), WORD_RECORD)

    @cached_property
    def _record(self) -> Callable[[str], bytes]:
        return idle_cache(partial(_record, self), self.remembered)


def _record(vocabulary: Vocabulary, token: str) -> bytes:
    """Compute a token's `WORD_RECORD`, packed as bytes."""
    plain = vocabulary.plain(token)
    lower = plain.lower()
    parts = vocabulary.normal_parts(token)
    flags = _kind(vocabulary, plain)
    if flags & WORD:
        flags = vocabulary.form_of(plain, flags | _form(plain, lower, parts))
    entry = vocabulary.entry_of(lower)
    # An unknown compound is tagged and counted like its last part.
    if entry is UNKNOWN:
        entry = vocabulary.entry_of(lower.rpartition("-")[2])
    shape = _shape(flags)
    usually_lower = entry.lower_share > 0.3 and not flags & ACRONYM
    pieces = _pieces(vocabulary.encoder, token, plain, usually_lower) if flags & CONTENT else []
    return _PACK(
        parts_key(parts),
        pow(KEY_BASE, len(parts), 2**64),
        flags,
        entry.rank,
        zlib.crc32(lower[-3:].encode("utf-8", "surrogatepass")) % SUFFIX_BUCKETS,
        shape,
        _shape(flags & ~CAPITAL) if usually_lower else shape,
        entry.zipf,
        entry.lower_share,
        vocabulary.evidence(token, flags, entry),
        *(pieces + [0] * MAX_PIECES)[:MAX_PIECES],
    )


def _kind(vocabulary: Vocabulary, plain: str) -> int:
    if plain.isalpha() and len(plain) <= LONGEST_WORD:
        return vocabulary.kind_of(plain)
    if plain.startswith("[") and len(plain) > 1:
        return CITATION | CLOSER
    if len(plain) > LONGEST_WORD or not any(map(str.isalnum, plain)) or _ADDRESS.search(plain):
        return TERMINAL if plain in _TERMINALS else CLOSER * (plain in vocabulary.closers)
    return vocabulary.kind_of(plain)


def _form(plain: str, lower: str, parts: list[str]) -> int:
    """Return the flags that follow from a word's spelling, such as CAPITAL and PLURAL."""
    capitals = 0 if plain == lower else sum(map(str.isupper, plain))
    flags = (
        CAPITAL * (capitals > 0)
        | LOWER * (plain[0].islower() and not capitals)
        | ACRONYM * (capitals > 1 and 2 * capitals >= sum(map(str.isalpha, plain)))
        | PLURAL * (bool(parts) and lower[-1] != "." and lower[-2:] != parts[-1][-2:])
        | LETTER * (len(plain.rstrip(".")) == 1)
    )
    if plain.isalpha():
        return flags
    return (
        flags
        | HYPHENATED * (len(word_parts(plain)) > 1)
        | HAS_DIGIT * any(map(str.isdigit, plain))
        | DOTTED * plain.endswith(".")
    )


@cache
def _shape(flags: int) -> int:
    marks = (CAPITAL, ACRONYM, HYPHENATED, HAS_DIGIT, LETTER, CONTENT)
    return sum(1 << bit for bit, flag in enumerate(marks) if flags & flag)


def _pieces(encoder: Encoder, token: str, plain: str, usually_lower: bool) -> list[int]:
    """Return a word's subword ids. The vectors are cased, so common words are lowered first."""
    word = token if token.isalpha() else plain
    return [
        piece
        for part in word_parts(word.lower() if usually_lower else word)
        for piece in encoder.pieces(part)
    ]
