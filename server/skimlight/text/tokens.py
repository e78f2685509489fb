"""Tokenise blocks of text into one sequence of tokens, held in arrays."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, Keys, Records, offsets_of
from skimlight.text.vocabulary import Vocabulary

# A token of its own before each block, so that no phrase runs from one block into the next.
BLOCK_BREAK = " ¶ "


@dataclass(frozen=True, eq=False)
class Tokens:
    vocabulary: Vocabulary
    text: str
    block_starts: Ints
    """Where each block begins in `text`, then where another would begin."""
    starts: Ints
    ends: Ints
    word: Ints
    """Each token's row in `spellings` and `words`."""
    spellings: list[str]
    words: Records

    def __len__(self) -> int:
        return len(self.word)

    @property
    def block_count(self) -> int:
        return len(self.block_starts) - 1

    @cached_property
    def block_offsets(self) -> Ints:
        """Each block's first token (its break), then the number of tokens."""
        return np.searchsorted(self.starts, self.block_starts - len(BLOCK_BREAK))

    @cached_property
    def block(self) -> Ints:
        return np.repeat(np.arange(self.block_count), np.diff(self.block_offsets))

    @cached_property
    def flags(self) -> Ints:
        return self.words["flags"][self.word]

    @cached_property
    def keys(self) -> Keys:
        return self.words["key"][self.word]

    @cached_property
    def surrogate_pairs(self) -> Ints:
        """The places in `text` of characters that take two UTF-16 units."""
        return np.flatnonzero(np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), "<u4") > 0xFFFF)

    def has(self, flags: int) -> Bools:
        """Which tokens have any of these flags."""
        found: Bools = self.flags & flags != 0
        return found

    def among(self, *spellings: str) -> Bools:
        """Which tokens are spelled in one of these ways."""
        wanted = np.zeros(len(self.spellings), bool)
        wanted[[self._rows[spelling] for spelling in self._rows.keys() & spellings]] = True
        return wanted.take(self.word)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.spellings, range(len(self.spellings)), strict=True))

    @cached_property
    def _scales(self) -> Keys:
        return self.words["scale"][self.word]

    def phrase_keys(self, firsts: Ints, stops: Ints) -> Keys:
        """The key of each run of tokens: the fast form of `phrase_key`."""
        scales, keys = self._scales, self.keys[firsts]
        longer, step = np.flatnonzero(stops - firsts > 1), 1
        while len(longer):
            following = firsts[longer] + step
            keys[longer] = keys[longer] * scales[following] + self.keys[following]
            longer, step = longer[following + 1 < stops[longer]], step + 1
        return keys


def tokenize(blocks: Sequence[str], vocabulary: Vocabulary) -> Tokens:
    text = BLOCK_BREAK.join(["", *blocks])
    pieces = vocabulary.splitter.split(BLOCK_BREAK.join(["", *map(_without_shouting, blocks)]))
    texts, cuts = pieces[1::2], np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces)))
    rows = defaultdict[str, int](count().__next__)
    word, spellings = np.fromiter(map(rows.__getitem__, texts), np.int64, len(texts)), list(rows)
    lengths = np.fromiter(map(len, blocks), np.int64, len(blocks)) + len(BLOCK_BREAK)
    block_starts = offsets_of(lengths) + len(BLOCK_BREAK)
    words = vocabulary.describe(spellings)
    return Tokens(vocabulary, text, block_starts, cuts[:-1:2], cuts[1::2], word, spellings, words)


def _without_shouting(block: str) -> str:
    """Lower the case of a block written in capitals, so that its words are not taken for acronyms."""
    if block.isupper() and any(len(word) > 5 and all(map(str.isupper, word)) for word in block.split()):
        lower = block.lower()
        return lower if len(lower) == len(block) else block
    return block


@dataclass(frozen=True, eq=False)
class Syntax:
    """Tokens with their tags and sentence starts: the input to a grammar. Arrays have a row per token."""

    tokens: Tokens
    tags: Ints
    verb_chance: Floats
    """How likely the tagger finds it that the token is a verb, whatever tag it chose."""
    opens: Bools
    """The token opens a sentence."""
    in_heading: Bools
    allowed: Bools
    """The token may be part of a term."""
