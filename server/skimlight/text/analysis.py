"""Tokenise, tag and split a document once, for key terms, outlines and the book index to share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, group_sum, offsets_of, ranges, shifted, sum_rows, unit
from skimlight.document import Document, Span
from skimlight.text.acronyms import possible_acronyms, spelled_out
from skimlight.text.candidates import Runs, joined, sparing_names, whole_runs, word_ngrams
from skimlight.text.entries import entry_terms
from skimlight.text.formulas import in_formula
from skimlight.text.language import Language
from skimlight.text.layout import Layout, Role, lay_out, spans_of
from skimlight.text.phrases import Phrases, group_runs, usual_uses
from skimlight.text.spelling import visible
from skimlight.text.tokens import Syntax, Tokens, tokenize
from skimlight.text.variants import short_species, with_plurals_merged, with_spellings_merged
from skimlight.text.vectors import ROWS_AT_ONCE, piece_sums, word_vectors
from skimlight.text.words import (
    ACRONYM,
    CAPITAL,
    CONTENT,
    DOTTED,
    HAS_DIGIT,
    LETTER,
    LOWER,
    NUMBER,
    OTHER_SCRIPT,
    WORD,
)

_SHORTEST_CODE = 6
# A word typical of a language scores about 1, so a few foreign words do not make a paragraph foreign.
_FOREIGN_BELOW = -1.5
_LEAST_NATIVE_SHARE = 0.25
# Anything shorter may well be a borrowed term: "coup de grâce".
_SHORTEST_QUOTATION = 5
_SET_APART = tuple('"“”„«»‹›「」『』()（）:：')


@dataclass(frozen=True, eq=False)
class Analysis(Syntax):
    document: Document
    language: Language
    layout: Layout
    native: Bools
    """For each block, whether it is in the language."""

    @property
    def is_foreign(self) -> bool:
        return not self.native.any()

    @property
    def language_used(self) -> str | None:
        return None if self.is_foreign else self.language.code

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

    def word_sums(self, words: Ints, offsets: Ints) -> Floats:
        """Sum the vectors of each group of words. A table of them is faster, but too large for a book."""
        if len(self.tokens.words) > ROWS_AT_ONCE:
            return piece_sums(self.tokens, words, offsets)
        return sum_rows(self.word_vectors, words, offsets)

    @cached_property
    def block_sums(self) -> Floats:
        tokens, content = self.tokens, self.tokens.has(CONTENT)
        sums = self.word_sums(tokens.word[content], offsets_of(content)[tokens.block_offsets])
        return sums * self.native[:, None]

    @cached_property
    def block_vectors(self) -> Floats:
        return unit(self.block_sums)

    @cached_property
    def document_vector(self) -> Floats:
        return unit(self.block_sums.sum(axis=0))

    @cached_property
    def entries(self) -> Runs:
        found = entry_terms(self.tokens, self.layout)
        return found[self.allowed[found.first]]

    def candidates(self) -> Phrases:
        """Collect the candidate phrases, merging plurals, acronyms and short species names into one each."""
        tokens, language = self.tokens, self.language
        shorts, firsts, stops = spelled_out(self)
        long_forms = dict(zip(tokens.keys[shorts].tolist(), tokens.phrase_keys(firsts, stops), strict=True))
        acronyms = np.flatnonzero(possible_acronyms(self) & np.isin(tokens.keys, tokens.keys[shorts]))
        parsed = language.noun_phrases(self)
        others = sparing_names(language.other_phrases(self), parsed, tokens)
        spelled, short = whole_runs(firsts, stops), whole_runs(acronyms, acronyms + 1)
        runs = joined([self.entries, spelled, parsed, short, others])
        keys = with_plurals_merged(tokens, runs, tokens.phrase_keys(runs.first, runs.stop), language)
        keys = with_spellings_merged(tokens, runs, keys, language)
        is_acronym = np.isin(keys, tokens.keys[shorts]) & tokens.has(ACRONYM)[runs.first]
        keys[is_acronym] = np.array([long_forms[key] for key in keys[is_acronym].tolist()], np.uint64)
        is_species, keys_in_full = short_species(tokens, runs, keys)
        keys[is_species] = keys_in_full
        return group_runs(runs, keys, is_acronym | is_species)

    def grouped(self, runs: Runs) -> Phrases:
        keys = self.tokens.phrase_keys(runs.first, runs.stop)
        return group_runs(runs, with_spellings_merged(self.tokens, runs, keys, self.language))

    @cached_property
    def ngrams(self) -> Phrases:
        return self.grouped(word_ngrams(self.tokens, self.allowed, self.opens))

    def usual_runs(self, phrases: Phrases) -> Runs:
        """Choose, for each phrase, the use whose spelling is shown to the reader."""
        oblique = self.language.is_oblique(self, phrases.uses)
        return phrases.uses[usual_uses(self.tokens, phrases, self.in_heading, self.opens, oblique)]

    def fills_heading(self, runs: Runs) -> Bools:
        """Which runs are the whole of a heading, or of the title."""
        offsets, block = self.tokens.block_offsets, self.tokens.block[runs.first]
        fills_block = (runs.first == offsets[block] + 1) & (runs.stop == offsets[block + 1])
        fills: Bools = self.in_heading[runs.first] & fills_block
        return fills

    def vectors(self, runs: Runs) -> Floats:
        lengths = runs.stop - runs.first
        return self.word_sums(self.tokens.word[ranges(runs.first, lengths)], offsets_of(lengths))

    def slices(self, runs: Runs) -> list[str]:
        text, starts = self.tokens.text, self._starts[runs.first].tolist()
        return [text[a:b] for a, b in zip(starts, self._ends[runs.stop - 1].tolist(), strict=True)]

    def texts(self, runs: Runs) -> list[str]:
        return list(map(visible, self.slices(runs)))

    def normal_forms(self, runs: Runs) -> list[str]:
        """Normalise each run from its tokens. In the raw text, 'SHEETS' would pass for an acronym."""
        spellings, word, normal_parts = self.tokens.spellings, self.tokens.word, self._normal_parts
        return [
            " ".join(part for row in word[first:stop].tolist() for part in normal_parts(spellings[row]))
            for first, stop in zip(runs.first.tolist(), runs.stop.tolist(), strict=True)
        ]

    @cached_property
    def _normal_parts(self) -> Callable[[str], list[str]]:
        return cache(self.language.normal_parts)

    def spans(self, runs: Runs) -> list[Span]:
        return spans_of(
            self.layout, self.tokens, runs.first, self._starts[runs.first], self._ends[runs.stop - 1]
        )

    def sentence_spans(self, sentences: Ints, last: Ints | None = None) -> list[Span]:
        """Return each sentence's span. With `last`, extend it to the end of that later sentence."""
        offsets = self.sentence_offsets
        firsts, lasts = offsets[sentences], offsets[(sentences if last is None else last) + 1] - 1
        return spans_of(self.layout, self.tokens, firsts, self.tokens.starts[firsts], self.tokens.ends[lasts])

    @cached_property
    def _starts(self) -> Ints:
        """Token starts, extended over a leading dot ('.gitignore'), which is a separate token."""
        tokens = self.tokens
        joined_up = tokens.starts == shifted(tokens.ends, -1)
        leading_dot = tokens.among(".") & (~joined_up | shifted(tokens.among("(", '"', "“", "`", "*"), -1))
        starts: Ints = tokens.starts - (
            tokens.has(CONTENT) & tokens.has(LOWER) & joined_up & shifted(leading_dot, -1)
        )
        return starts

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
    tags, verb_chance = language.tagger(tokens, in_heading)
    opens = language.sentence_starts(tokens, tags)
    quoted = _in_foreign_quotation(tokens, opens)
    native = _native_blocks(tokens, quoted)
    allowed = native[tokens.block] & ~quoted & (tokens.words["native"] > OTHER_SCRIPT)[tokens.word]
    allowed &= ~_labels_a_code(tokens) & ~_is_contact(tokens) & (in_heading | ~_in_credit_line(tokens))
    allowed &= ~in_formula(document, layout, tokens)
    return Analysis(tokens, tags, verb_chance, opens, in_heading, allowed, document, language, layout, native)


def _in_credit_line(tokens: Tokens) -> Bools:
    """Mark paragraphs of only names and slashes, such as the picture credit 'Ann Lee/Agency'."""
    slash = tokens.among("/")
    if not slash.any():
        return slash
    slashes, words, capitals = (
        np.bincount(tokens.block, holds) for holds in (slash, tokens.has(WORD), tokens.has(CAPITAL))
    )
    is_credit: Bools = (slashes > 0) & (capitals >= words) & (words > slashes + 1)
    return is_credit[tokens.block]


def _is_contact(tokens: Tokens) -> Bools:
    """Mark handles ('@AnnLee') and names before an email address ('Ann Lee (ann@example.org)')."""
    if "@" not in tokens.text:
        return np.zeros(len(tokens), bool)
    handle = shifted(tokens.among("@"), -1) & (tokens.starts == shifted(tokens.ends, -1))
    address = tokens.among(*(spelling for spelling in tokens.spellings if "@" in spelling))
    surname = tokens.has(CAPITAL) & shifted(tokens.among("(", "<"), 1) & shifted(address, 2)
    contact: Bools = handle | surname | (tokens.has(CAPITAL) & shifted(surname, 1))
    return contact


def _labels_a_code(tokens: Tokens) -> Bools:
    """Mark the label before an identifier, such as 'Bibcode' in 'Bibcode:1995PhRvL..74.4091C'."""
    joined_up = tokens.starts == shifted(tokens.ends, -1)
    is_code = joined_up & tokens.has(HAS_DIGIT | NUMBER) & (tokens.ends - tokens.starts >= _SHORTEST_CODE)
    labels: Bools = shifted(tokens.among(":") & joined_up & shifted(is_code, 1), 1) & tokens.vocabulary.spaced
    return labels


def _native_blocks(tokens: Tokens, quoted: Bools) -> Bools:
    """Mark the blocks that are in the language being read, ignoring short foreign quotations.

    On a mostly foreign page none is marked, since its few native lines are menus and references.
    """
    quotes_briefly = group_sum(tokens.block, quoted, tokens.block_count) < np.diff(tokens.block_offsets) / 2
    counted = ~(quoted & quotes_briefly[tokens.block])
    evidence = group_sum(tokens.block, tokens.words["native"][tokens.word] * counted, tokens.block_count)
    lengths = np.diff(tokens.block_starts)
    native, foreign = lengths[evidence > 0].sum(), lengths[evidence < _FOREIGN_BELOW].sum()
    if native < _LEAST_NATIVE_SHARE * (native + foreign):
        return np.zeros(tokens.block_count, bool)
    return evidence >= _FOREIGN_BELOW


def _in_foreign_quotation(tokens: Tokens, opens: Bools) -> Bools:
    """Mark the tokens of sentences, quotations and brackets that are in another language."""
    stretch = np.cumsum(opens | tokens.among(*_SET_APART))
    evidence, words = (
        np.bincount(stretch, values) for values in (tokens.words["native"][tokens.word], tokens.has(WORD))
    )
    foreign: Bools = (evidence < _FOREIGN_BELOW) & (words >= _SHORTEST_QUOTATION)
    return foreign[stretch]


def vague_words(analysis: Analysis) -> Bools:
    tokens = analysis.tokens
    vague: Bools = np.isin(tokens.words["key"], analysis.language.vague_keys)[tokens.word] & ~tokens.has(
        ACRONYM
    )
    return vague


def is_vague(analysis: Analysis, runs: Runs, is_title: Bools) -> Bools:
    """Mark runs of only vague words, unless they form an article's title, as 'data structure' does."""
    tokens, vague = analysis.tokens, vague_words(analysis)
    telling = offsets_of(tokens.has(CONTENT) & ~vague)
    empty: Bools = telling[runs.stop] == telling[runs.first]
    return empty & ~(is_title & (runs.stop - runs.first > 1))
