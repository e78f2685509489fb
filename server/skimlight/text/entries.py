"""Find what a manual's entries are about: a definition list's terms, and the functions that it documents."""

import re

import numpy as np

from skimlight.arrays import Bools, shifted
from skimlight.text.candidates import LONGEST, Runs, joined, whole_runs
from skimlight.text.layout import Layout
from skimlight.text.tokens import Tokens
from skimlight.text.words import CONTENT, TERMINAL, WORD

_SHORTEST_MEANING = 3
# A name with its arguments, or a dotted one with none, after keywords: "coroutine asyncio.sleep(delay)".
_SIGNATURE = re.compile(
    r"(?:[a-z]+ ){0,3}"
    r"(?:(?P<called>[A-Za-z_][\w.]+)\(.*\)(?: ?(?:→|->) ?\S.*)?|(?P<dotted>\w+\.[A-Za-z_][\w.]+))",
    re.ASCII,
)


def entry_terms(tokens: Tokens, layout: Layout) -> Runs:
    """Find the run that heads each entry. An entry is a line that is no sentence, and then a paragraph."""
    is_sentence = tokens.has(TERMINAL)[tokens.block_offsets[1:] - 1]
    is_followed = shifted(layout.paragraph, 1) > 0
    is_line = ~is_sentence & (layout.paragraph >= 0) & is_followed
    return joined([_listed_terms(tokens, is_line, is_sentence), _documented_names(tokens, layout, is_line)])


def _listed_terms(tokens: Tokens, is_line: Bools, is_sentence: Bools) -> Runs:
    """One short line before a sentence may be a caption, but two in turn make a definition list."""
    first, stop = tokens.block_offsets[:-1] + 1, tokens.block_offsets[1:]
    words = np.bincount(tokens.block[tokens.has(WORD)], minlength=tokens.block_count)
    is_term = is_line & (words == stop - first) & (words <= LONGEST) & tokens.has(CONTENT)[stop - 1]
    is_term &= shifted(is_sentence, 1) & (shifted(words, 1) >= np.maximum(_SHORTEST_MEANING, words + 2))
    is_term &= shifted(is_term, 2) | shifted(is_term, -2)
    return whole_runs(first[is_term], stop[is_term])


def _documented_names(tokens: Tokens, layout: Layout, is_line: Bools) -> Runs:
    places = [
        np.add(match.span(match.lastgroup or 0), tokens.block_starts[block])
        for block in np.flatnonzero(is_line).tolist()
        if (match := _SIGNATURE.fullmatch(layout.texts[block]))
    ]
    first, stop = np.searchsorted(tokens.starts, np.reshape(places, (-1, 2)).T)
    return whole_runs(first, stop)[(first < stop) & (stop - first <= LONGEST)]
