"""Cut a document into the passages that may answer a question, and count their stems."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count, pairwise

import numpy as np
import Stemmer
from scipy.sparse import csc_array, csr_array

from skimlight.arrays import Floats, Ints, batches, offsets_of, ranges, shifted
from skimlight.document import Span
from skimlight.page.holes import has_hole
from skimlight.text.analysis import Analysis
from skimlight.text.language import Language
from skimlight.text.layout import Role
from skimlight.text.tokens import Tokens
from skimlight.text.vectors import ROWS_AT_ONCE, piece_sums
from skimlight.text.words import CLOSER, WORD


@dataclass(frozen=True, eq=False)
class Passages:
    """A passage is a sentence, with the one before if it leans on that. Arrays have a row for each."""

    analysis: Analysis
    first: Ints
    last: Ints
    """The numbers of its first and last sentence in `analysis`."""
    paragraph: Ints
    """Its row in `paragraph_counts`."""
    stems: dict[str, int]
    """Each stem's column in the counts. A pair of characters counts as a stem."""
    counts: csc_array
    paragraph_counts: csc_array
    heading_counts: csc_array
    """A paragraph's counts include its heading's, which also stand alone in the same row."""
    words: Ints
    word_offsets: Ints
    """Each passage's run in `words`, which are rows of the tokens' vocabulary."""
    word_norms: Floats
    word_stems: csc_array
    """For each row of that vocabulary, the length of its vector and the counts of its stems."""

    def __len__(self) -> int:
        return len(self.last)

    def columns(self, stems: Iterable[str]) -> list[int]:
        return sorted({self.stems[stem] for stem in stems if stem in self.stems})

    def spans(self, rows: Ints) -> list[Span]:
        return self.analysis.sentence_spans(self.first[rows], self.last[rows])


def stems_of(words: Iterable[str], language: Language) -> list[list[str]]:
    """Stem each word's parts. In Chinese and Japanese the parts are characters."""
    stem = Stemmer.Stemmer(language.stemmer, 0).stemWords if language.stemmer else list
    return [stem([_encodable(part) for part in language.normal_parts(word)]) for word in words]


def character_pairs(tokens: Tokens, language: Language) -> dict[int, list[str]]:
    """Map each token of a script without spaces to the pairs of characters that end in it.

    Pairs reach across words, so a match does not depend on how the question and the page were segmented.
    """
    # Imported here, so that highlights in English load no other language.
    from skimlight.languages.multilingual.splitters import UNSPACED

    letters = ["".join(language.normal_parts(s)) if UNSPACED.match(s) else "" for s in tokens.spellings]
    places = np.flatnonzero(np.array(list(map(bool, letters)))[tokens.word])
    neighbours = zip(places.tolist(), tokens.word[places - 1], tokens.word[places], strict=True)
    return {
        place: list(map("".join, pairwise(letters[before][-1:] + letters[own])))
        for place, before, own in neighbours
    }


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def passages_of(analysis: Analysis) -> Passages:
    tokens, offsets = analysis.tokens, analysis.sentence_offsets
    first, last = _bounds(analysis)
    lengths = offsets[last + 1] - offsets[first]
    places, word_offsets = ranges(offsets[first], lengths), offsets_of(lengths)
    stems, word_stems, token_stems = _stem_matrices(analysis)

    block_counts = _count_matrix(np.arange(len(tokens)), tokens.block_offsets, len(tokens)) @ token_stems
    blocks, paragraph = np.unique(tokens.block[offsets[last]], return_inverse=True)
    headings = np.flatnonzero(analysis.layout.role == Role.HEADING)[analysis.layout.section[blocks]]
    counts = csc_array(_count_matrix(places, word_offsets, len(tokens)) @ token_stems)
    paragraph_counts = csc_array(block_counts[blocks] + block_counts[headings])
    return Passages(
        analysis,
        first,
        last,
        paragraph,
        stems,
        counts,
        paragraph_counts,
        csc_array(block_counts[headings]),
        tokens.word[places],
        word_offsets,
        _norms(analysis),
        csc_array(word_stems),
    )


def _bounds(analysis: Analysis) -> tuple[Ints, Ints]:
    """Find each passage's first and last sentence. One with a hole is never quoted, and a question only
    with its reply.
    """
    tokens, offsets = analysis.tokens, analysis.sentence_offsets
    starts, ends = offsets[:-1], offsets[1:] - 1
    quotable = np.logical_or.reduceat(tokens.has(WORD), starts) & ~analysis.in_heading[starts]
    quotable &= ~has_hole(analysis)
    asks = tokens.among("?", "？")[ends - tokens.has(CLOSER)[ends]]
    # A block's break is a sentence with no words, so no passage reaches into the paragraph before.
    leans = (analysis.language.sentence_cues(analysis, offsets)["dangles"] | shifted(asks, -1)) & shifted(
        quotable, -1
    )
    last = np.flatnonzero(quotable & ~(asks & shifted(quotable, 1)))
    return last - leans[last], last


def _count_matrix(columns: Ints, offsets: Ints, width: int) -> csr_array:
    """Count the values of `columns` in each run."""
    return csr_array((np.ones(len(columns), np.float32), columns, offsets), (len(offsets) - 1, width))


def _stem_matrices(analysis: Analysis) -> tuple[dict[str, int], csr_array, csr_array]:
    """Number the stems. Count them in each distinct word, and in each token with its character pairs."""
    tokens, numbers = analysis.tokens, defaultdict[str, int](count().__next__)
    is_word = (tokens.words["flags"] & WORD != 0).tolist()
    stems = stems_of((s * kept for s, kept in zip(tokens.spellings, is_word, strict=True)), analysis.language)
    pairs = character_pairs(tokens, analysis.language)
    stem_columns, pair_columns = (
        np.fromiter(map(numbers.__getitem__, chain.from_iterable(runs)), np.int64)
        for runs in (stems, pairs.values())
    )
    pair_counts = np.zeros(len(tokens), np.int64)
    pair_counts[list(pairs)] = list(map(len, pairs.values()))
    word_stems = _count_matrix(stem_columns, offsets_of(np.array(list(map(len, stems)))), len(numbers))
    token_pairs = _count_matrix(pair_columns, offsets_of(pair_counts), len(numbers))
    return dict(numbers), word_stems, word_stems[tokens.word] + token_pairs


def _norms(analysis: Analysis) -> Floats:
    """Measure the word vectors in batches, since a book's would not fit in memory together."""
    rows = np.arange(len(analysis.tokens.words))
    parts = (rows[batch] for batch in batches(len(rows), ROWS_AT_ONCE // 4))
    vectors = (piece_sums(analysis.tokens, part, np.arange(len(part) + 1)) for part in parts)
    return np.concatenate([np.linalg.norm(part, axis=1) for part in vectors])
