"""All that is known of a token without its context, packed so that a page's vocabulary is one array."""

import re
import struct
import zlib
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from skimlight.arrays import Records
from skimlight.text.lexicon import UNKNOWN, Entry, lexicon
from skimlight.text.pieces import piece_ids
from skimlight.text.spelling import normal_parts, unaccented, word_parts
from skimlight.text.wordlists import CALENDAR_WORDS, ERAS, FOREIGN_FUNCTION_WORDS, STOP_WORDS

# Flags. A token has at most one of the first four.
CONTENT, STOP, NUMBER, DATE = 1, 2, 4, 8
CAPITAL, LOWER, ACRONYM, PLURAL, HYPHENATED, HAS_DIGIT, LETTER = (1 << bit for bit in range(4, 11))
TERMINAL, CLOSER, DOTTED, POSSESSIVE, CITATION = (1 << bit for bit in range(11, 16))
WORD = CONTENT | STOP | NUMBER | DATE

SUFFIX_BUCKETS = 4096
SHAPES = 64
MAX_PIECES = 8
LONGEST_WORD = 48
OTHER_SCRIPT = -1.5
"""The most `english` evidence that a word in other than Latin letters can have."""
_BASE = 0x9E3779B97F4A7C15

# A phrase's key is a polynomial over its words' parts: key(a b) = key(a) * scale(b) + key(b), modulo 2**64.
# That makes "real-time" and "real time" one key.
WORD_RECORD = np.dtype(
    [
        ("key", "<u8"),
        ("scale", "<u8"),
        ("flags", "<u2"),
        ("rank", "<u2"),
        ("suffix", "<u2"),
        ("shape", "u1"),
        ("heading_shape", "u1"),
        ("zipf", "<f4"),
        ("lower_share", "<f4"),
        ("english", "<f4"),
        ("pieces", "<u2", MAX_PIECES),
    ]
)
_PACK = struct.Struct(f"<QQHHHBBfff{MAX_PIECES}H").pack

_CONTRACTION = re.compile(r".*(?:n't|'ll|'ve|'re|'d|'m)")
_NUMBER = re.compile(
    r"(?:mid-|pre-|post-)?\d[\d.,\-–]*(?:st|nd|rd|th|s|[a-z]|k[mg]|mm|cm|ms|ft|am|pm)?(?:-(?:century|year.*))?"
)
_ADDRESS = re.compile(r"://|^www\.|@|_|\.(?:com|org|net|edu|gov|io|uk|de|html?|php|pdf|txt|jpe?g|png)\b")
_LATIN = re.compile("[A-Za-z\u00c0-\u024f\u1e00-\u1eff\ufb00-\ufb06]")
_PUNCTUATION_FLAGS = {**dict.fromkeys(".!?。", TERMINAL), **dict.fromkeys("\"”’')]", CLOSER)}


def describe_words(texts: list[str]) -> Records:
    records = [_record(text[: LONGEST_WORD + 1]) for text in texts]
    return np.frombuffer(b"".join(records), WORD_RECORD)


def parts_key(parts: list[str]) -> int:
    key = 0
    for part in parts:
        digest = blake2b(part.encode("utf-8", "surrogatepass"), digest_size=8).digest()
        key = (key * _BASE + int.from_bytes(digest, "little")) % 2**64
    return key


@lru_cache(maxsize=150_000)
def _record(token: str) -> bytes:
    plain = unaccented(token)
    lower = plain.lower()
    parts = normal_parts(token)
    flags = _kind(plain, lower)
    if flags & WORD:
        flags |= _form(plain, lower, parts)
    # An unknown compound is tagged and counted like its last part.
    entry = lexicon().get(lower) or lexicon().get(lower.rpartition("-")[2], UNKNOWN)
    shape = _shape(flags)
    usually_lower = entry.lower_share > 0.3 and not flags & ACRONYM
    pieces = _pieces(token, plain, usually_lower) if flags & CONTENT else []
    return _PACK(
        parts_key(parts),
        pow(_BASE, len(parts), 2**64),
        flags,
        entry.rank,
        zlib.crc32(lower[-3:].encode("utf-8", "surrogatepass")) % SUFFIX_BUCKETS,
        shape,
        _shape(flags & ~CAPITAL) if usually_lower else shape,
        entry.zipf,
        entry.lower_share,
        _english_evidence(token, flags, entry),
        *(pieces + [0] * MAX_PIECES)[:MAX_PIECES],
    )


def _kind(plain: str, lower: str) -> int:
    if lower == "'s":
        return POSSESSIVE
    if plain.startswith("[") and len(plain) > 1:
        return CITATION | CLOSER
    if len(plain) > LONGEST_WORD or not any(map(str.isalnum, plain)) or _ADDRESS.search(plain):
        return _PUNCTUATION_FLAGS.get(plain, 0)
    bare = lower.replace(".", "")
    if bare in CALENDAR_WORDS or plain.replace(".", "") in ERAS or plain == "May":
        return DATE if plain[0].isupper() or bare not in ("march", "august") else CONTENT
    if _NUMBER.fullmatch(plain):
        return NUMBER
    is_acronym = len(plain) > 1 and plain.isupper() and bare not in ("isbn", "doi")
    if (bare in STOP_WORDS and not is_acronym) or _CONTRACTION.fullmatch(lower):
        return STOP
    return CONTENT


def _form(plain: str, lower: str, parts: list[str]) -> int:
    capitals = sum(map(str.isupper, plain))
    features = {
        CAPITAL: capitals > 0,
        LOWER: plain[0].islower() and not capitals,
        ACRONYM: capitals > 1 and 2 * capitals >= sum(map(str.isalpha, plain)),
        PLURAL: bool(parts) and lower[-1] != "." and lower[-2:] != parts[-1][-2:],
        HYPHENATED: len(parts) > 1,
        HAS_DIGIT: any(map(str.isdigit, plain)),
        LETTER: len(plain.rstrip(".")) == 1,
        DOTTED: plain.endswith("."),
    }
    return sum(flag for flag, holds in features.items() if holds)


def _shape(flags: int) -> int:
    marks = (CAPITAL, ACRONYM, HYPHENATED, HAS_DIGIT, LETTER, CONTENT)
    return sum(1 << bit for bit, flag in enumerate(marks) if flags & flag)


def _pieces(token: str, plain: str, usually_lower: bool) -> list[int]:
    """The vectors know case, so a common word is looked up in lower case wherever it stands."""
    word = token if token.isalpha() else plain
    return [
        piece for part in word_parts(word.lower() if usually_lower else word) for piece in piece_ids(part)
    ]


def _english_evidence(token: str, flags: int, entry: Entry) -> float:
    """Positive for English, negative for another language. Names and numbers say nothing."""
    letters = [letter for letter in token if letter.isalpha()]
    if letters and "\u3040" <= max(letters) <= "\ud7af":
        return min(-len(letters) / 2, OTHER_SCRIPT)
    if letters and not _LATIN.search(token):
        return OTHER_SCRIPT if len(letters) > 1 else 0.0
    if flags & STOP:
        return 1.0 if len(token) > 2 else 0.3
    if not flags & LOWER or flags & HAS_DIGIT:
        return 0.0
    if token in FOREIGN_FUNCTION_WORDS:
        return -1.0
    if entry is UNKNOWN:
        return -0.3 if token.isascii() else -1.0
    return 0.3 if len(token) > 3 and entry.zipf > 3.5 else 0.0
