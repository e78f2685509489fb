"""The one sentence that best stands for a section."""

import numpy as np

from skimlight.arrays import Floats, offsets_of, shifted, sum_rows, unit
from skimlight.document import Span
from skimlight.text.analysis import Analysis
from skimlight.text.words import CONTENT, TERMINAL

_READABLE_TOKENS = (10, 45)


class KeySentences:
    def __init__(self, analysis: Analysis) -> None:
        tokens, offsets = analysis.tokens, analysis.sentence_offsets
        counted = tokens.has(CONTENT) & analysis.allowed & ~analysis.in_heading
        self._analysis = analysis
        self._words, self._word_offsets = tokens.word[counted], offsets_of(counted)[offsets]
        length, (shortest, longest) = np.diff(offsets), _READABLE_TOKENS
        complete = np.logical_or.reduceat(tokens.has(TERMINAL), offsets[:-1])
        opens_paragraph = shifted(tokens.block, -2)[offsets[:-1]] != tokens.block[offsets[:-1]]
        self._readability = (
            0.05 * opens_paragraph
            - 0.15 * ~complete
            - 0.12 * tokens.among(*analysis.language.cues.dependent_openers)[offsets[:-1]]
            - 0.2 * np.log(np.maximum(length / longest, shortest / length).clip(1))
        )

    def best(self, tokens: slice, section_vector: Floats) -> Span | None:
        first, stop = np.searchsorted(self._analysis.sentence_offsets, (tokens.start, tokens.stop))
        offsets = self._word_offsets[first : stop + 1]
        worded = np.flatnonzero(np.diff(offsets))
        if not len(worded):
            return None
        sums = sum_rows(
            self._analysis.word_vectors, self._words[offsets[0] : offsets[-1]], offsets - offsets[0]
        )
        earliness = 0.1 / (1 + np.arange(len(worded)))
        scores = unit(sums[worded]) @ section_vector + self._readability[first + worded] + earliness
        return self._analysis.sentence_spans(first + worded[[scores.argmax()]])[0]
