"""Each kept page's search index: one sorted array, stored beside its text and deleted with it.

An item is a use of a word, with a hash of its stem in the high 32 bits and its paragraph in the low.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from zlib import crc32

import numpy as np

from skimlight.arrays import Ints, offsets_of, ranges
from skimlight.document import Document
from skimlight.languages.registry import NAMES, language_of
from skimlight.questions.passages import stems_of
from skimlight.questions.shortlist import earliness
from skimlight.text.tokens import tokenize
from skimlight.text.words import STOP, WORD

_ITEM = np.dtype("<i8")
_PARAGRAPH = 2**32 - 1
# BM25's usual saturation.
_K1 = 1.2
# The weight of an early place on the page, since pages give their main facts first.
_EARLY = 0.5


def postings_of(document: Document, language: str) -> bytes:
    """Index each paragraph, with its heading and the title. Paragraphs are counted through the document."""
    texts = [f"{document.title} {s.heading} {text}" for s in document.sections for text in s.paragraphs]
    return np.sort(_items(texts, language)).astype(_ITEM).tobytes()


def stem_hashes(question: str, language: str) -> Ints:
    return np.unique(_items([question], language))


def _items(texts: Sequence[str], code: str) -> Ints:
    language = language_of(code if code in NAMES else "en")
    tokens = tokenize(texts or [""], language)
    stems = stems_of(tokens.spellings, language)
    hashes = np.fromiter((crc32(stem.encode()) >> 1 for stem in chain.from_iterable(stems)), np.int64)
    sizes, telling = np.fromiter(map(len, stems), np.int64), tokens.has(WORD) & ~tokens.has(STOP)
    words = tokens.word[telling]
    paragraphs = np.repeat(tokens.block[telling], sizes[words])
    items: Ints = hashes[ranges(offsets_of(sizes)[words], sizes[words])] << 32 | paragraphs
    return items


def best_paragraphs(pages: Iterable[tuple[int, bytes]], stems: Ints, most: int) -> list[tuple[int, int]]:
    """Rank the (page, paragraph)s that have any of the stems by BM25, and by how early they come."""
    bounds, numbers, runs = np.stack([stems, stems | _PARAGRAPH], axis=1).ravel(), [], []
    for page, postings in pages:
        items = np.frombuffer(postings, _ITEM)
        for start, end in items.searchsorted(bounds).reshape(-1, 2).tolist():
            if end > start:
                numbers.append(page)
                runs.append(postings[start * _ITEM.itemsize : end * _ITEM.itemsize])
    if not runs:
        return []
    found = np.frombuffer(b"".join(runs), _ITEM)
    owners = np.repeat(numbers, [len(run) // _ITEM.itemsize for run in runs])
    places, place = np.unique(owners << 32 | found & _PARAGRAPH, return_inverse=True)
    pairs, uses = np.unique(place * len(stems) + stems.searchsorted(found & ~_PARAGRAPH), return_counts=True)
    place, stem = np.divmod(pairs, len(stems))
    idf = np.log1p(len(places) / np.bincount(stem)[stem])
    scores = np.bincount(place, idf * uses / (uses + _K1)) + _EARLY * earliness(places & _PARAGRAPH)
    return [divmod(int(best), 2**32) for best in places[np.argsort(-scores, kind="stable")[:most]]]
