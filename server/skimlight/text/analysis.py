"""A page read once: what terms, sections and the book index all start from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, shifted, unit
from skimlight.document import Document, Span
from skimlight.text.acronyms import spelled_out
from skimlight.text.candidates import Runs, joined, whole_runs, word_ngrams
from skimlight.text.language import Language
from skimlight.text.layout import Layout, Role, lay_out, spans_of
from skimlight.text.native_blocks import native_blocks
from skimlight.text.phrases import Phrases, group_runs, usual_uses
from skimlight.text.sentences import sentence_starts
from skimlight.text.spelling import visible
from skimlight.text.tagger import tag
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.vectors import block_vectors, run_vectors, word_vectors
from skimlight.text.words import DOTTED, LETTER, OTHER_SCRIPT, WORD


@dataclass(frozen=True, eq=False)
class Analysis:
    document: Document
    language: Language
    layout: Layout
    tokens: Tokens
    native: Bools
    """One row a block. The arrays below have one row a token."""
    in_heading: Bools
    tags: Ints
    opens: Bools
    """The token opens a sentence."""

    @property
    def is_foreign(self) -> bool:
        return not self.native.any()

    @cached_property
    def allowed(self) -> Bools:
        """Tokens that may be part of a term."""
        return self.native[self.tokens.block] & (self.tokens.words["native"] > OTHER_SCRIPT)[self.tokens.word]

    @cached_property
    def sentence(self) -> Ints:
        return np.cumsum(self.opens) - 1

    @cached_property
    def sentence_offsets(self) -> Ints:
        return np.append(np.flatnonzero(self.opens), len(self.tokens))

    @cached_property
    def block_words(self) -> Ints:
        return np.bincount(self.tokens.block[self.tokens.has(WORD)], minlength=self.tokens.block_count)

    @cached_property
    def word_vectors(self) -> Floats:
        return word_vectors(self.tokens)

    @cached_property
    def block_sums(self) -> Floats:
        return block_vectors(self.tokens, self.word_vectors) * self.native[:, None]

    @cached_property
    def block_vectors(self) -> Floats:
        return unit(self.block_sums)

    @cached_property
    def document_vector(self) -> Floats:
        return unit(self.block_sums.sum(axis=0))

    @cached_property
    def noun_phrases(self) -> Phrases:
        shorts, firsts, stops = spelled_out(self.tokens, self.allowed, self.opens)
        long_keys = self.tokens.phrase_keys(firsts, stops).tolist()
        long_forms = dict(zip(self.tokens.keys[shorts].tolist(), long_keys, strict=True))
        runs = joined(
            [
                whole_runs(firsts, stops),
                self.language.noun_phrases(self.tokens, self.tags, self.allowed, self.opens),
            ]
        )
        return group_runs(self.tokens, runs, long_forms)

    @cached_property
    def ngrams(self) -> Phrases:
        return group_runs(self.tokens, word_ngrams(self.tokens, self.allowed, self.opens), {})

    def usual_runs(self, phrases: Phrases) -> Runs:
        """For each phrase, the use whose spelling stands for it."""
        return phrases.uses[usual_uses(self.tokens, phrases, self.in_heading, self.opens)]

    def vectors(self, runs: Runs) -> Floats:
        return run_vectors(self.tokens, self.word_vectors, runs.first, runs.stop)

    def slices(self, runs: Runs) -> list[str]:
        text, starts = self.tokens.text, self.tokens.starts[runs.first].tolist()
        return [text[a:b] for a, b in zip(starts, self._ends[runs.stop - 1].tolist(), strict=True)]

    def texts(self, runs: Runs) -> list[str]:
        return list(map(visible, self.slices(runs)))

    def normal_forms(self, runs: Runs) -> list[str]:
        """From the tokens, not the text: out of its line of capitals, 'SHEETS' would pass for an acronym."""
        spellings, word, normal_parts = self.tokens.spellings, self.tokens.word, self.language.normal_parts
        return [
            " ".join(part for row in word[first:stop].tolist() for part in normal_parts(spellings[row]))
            for first, stop in zip(runs.first.tolist(), runs.stop.tolist(), strict=True)
        ]

    def spans(self, runs: Runs) -> list[Span]:
        return spans_of(self.layout, self.tokens, runs.first, self._ends[runs.stop - 1])

    def sentence_spans(self, sentences: Ints) -> list[Span]:
        offsets = self.sentence_offsets
        return spans_of(
            self.layout, self.tokens, offsets[sentences], self.tokens.ends[offsets[sentences + 1] - 1]
        )

    @cached_property
    def _ends(self) -> Ints:
        """Token ends, less the full stop of 'vitamin C.' at the end of a sentence."""
        ends: Ints = self.tokens.ends - (
            self.tokens.has(DOTTED) & self.tokens.has(LETTER) & shifted(self.opens, 1)
        )
        return ends


def analyse(document: Document, language: Language) -> Analysis:
    layout = lay_out(document, language.cues.abstract_heading)
    tokens = tokenize(layout.texts, language)
    in_heading = (layout.role <= Role.HEADING)[tokens.block]
    tags = tag(tokens, in_heading, language.tagger)
    return Analysis(
        document,
        language,
        layout,
        tokens,
        native_blocks(tokens),
        in_heading,
        tags,
        sentence_starts(tokens, tags),
    )
