"""Word flags, phrase keys, and the packed record that lets a page's vocabulary be one array."""

from hashlib import blake2b

import numpy as np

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
"""The most `native` evidence that a word in another script can have."""
KEY_BASE = 0x9E3779B97F4A7C15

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
        ("native", "<f4"),
        ("pieces", "<u2", MAX_PIECES),
    ]
)


def parts_key(parts: list[str]) -> int:
    key = 0
    for part in parts:
        digest = blake2b(part.encode("utf-8", "surrogatepass"), digest_size=8).digest()
        key = (key * KEY_BASE + int.from_bytes(digest, "little")) % 2**64
    return key
