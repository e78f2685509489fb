"""Split sentences outside English.

The rough split ends a sentence at every stop before a capital. This corrects it after abbreviations,
initials and ordinals, where the next word decides, and inside quotations and numbers.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skimlight.arrays import Bools, Ints, offsets_of, ranges, shifted
from skimlight.languages.multilingual.abbreviations import ROMAN_NUMERAL, abbreviation_test
from skimlight.languages.multilingual.config import LanguageConfig
from skimlight.languages.multilingual.tagger import in_class
from skimlight.text.sentences import block_starts, sentence_starts
from skimlight.text.tokens import Tokens
from skimlight.text.words import ACRONYM, CAPITAL, CONTENT, DOTTED, LETTER, LOWER, NUMBER, STOP, WORD

_PAIRS = ("()", "（）", "「」", "『』", "《》", "“”", "„“", "„”", "«»", "»«")
_LONGEST_QUOTATION = 80
_NEVER_OPEN = (*"&,;:)/=", *"，、；：）")
# Spanish doubles the initials of a plural: "EE. UU.", "JJ. OO.".
_DOUBLED_INITIALS = re.compile(r"\b([A-Z])\1\. ?([A-Z])\2\.")
_SHORT_NUMBER = re.compile(r"\d{1,3}")
_VOWEL = re.compile("[aeiouyà-æè-ïò-öù-üąęаеёиоуыэюя]", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class SentenceSplitter:
    code: str
    config: LanguageConfig

    def __call__(self, tokens: Tokens, _tags: Ints | None = None, /) -> Bools:
        """True for each token that opens a sentence, and for each block's break."""
        rough, blocks = sentence_starts(tokens), block_starts(tokens)
        stops = _Stops(self, tokens, rough)
        # The tokeniser keeps some stops with their word, and the rough split sees no end there.
        dotted = shifted(tokens.has(DOTTED), -1) & stops.spaced & ~tokens.has(LOWER | NUMBER)
        starts = (rough | (dotted & stops.may_open)) & ~shifted(stops.goes_on(), -1)
        starts &= ~tokens.among(*_NEVER_OPEN) & ~_inside_a_word(tokens)
        starts &= ~_held_by_brackets(self.config, tokens, starts | blocks)
        opens: Bools = starts | blocks
        return opens

    @cached_property
    def is_abbreviation(self) -> Callable[[str], bool]:
        return abbreviation_test(self.code, self.config)

    @cached_property
    def closing(self) -> re.Pattern[str]:
        """Matches the abbreviations that close a phrase, with or without spaces inside."""
        forms = (r"\s?".join(map(re.escape, form.split())) for form in self.config.closing_abbreviations)
        return re.compile(rf"\b(?:{'|'.join(forms) or '(?!)'})\.")

    @cached_property
    def oblique(self) -> re.Pattern[str]:
        return re.compile(rf"\w{{2,}}(?:{'|'.join(self.config.oblique.split()) or '(?!)'})")


@dataclass(frozen=True, eq=False)
class _Stops:
    """What stands on either side of each full stop. A stop is a token, or the end of a dotted one."""

    splitter: SentenceSplitter
    tokens: Tokens
    rough: Bools

    def goes_on(self) -> Bools:
        """Mark the stops that end no sentence."""
        closes, inside = self._closing
        goes_on = self._abbreviation | closes | self._initial() | self._ordinal()
        goes_on &= ~shifted(self._small_opener, 1)
        goes_on &= ~(shifted(self._common_opener, 1) & (closes | self._doubled[0]))
        if (ends_phrase := self._ends_a_phrase()).any():
            mid_sentence = self._ends_an_opening_phrase() | (self._unit & shifted(self._inflected_name(), 1))
            mid_sentence = (mid_sentence & ~shifted(self._small_opener, 1)) | ~shifted(self.may_open, 1)
            goes_on = np.where(ends_phrase, mid_sentence, goes_on)
        result: Bools = self._is_stop & (goes_on | inside | self._labels_an_item())
        return result

    def _ends_a_phrase(self) -> Bools:
        """Mark the stops of 'etc.', '1908 г.' and '20 °C.', which end a sentence if a capital follows."""
        tokens, closes = self.tokens, self._closing[0]
        if self.splitter.config.capital_nouns:
            # Any noun may follow a date, as in "800 n. Chr. Kaiser", unless its own verb comes next.
            is_date = np.logical_or.reduce([shifted(self._number, -by) for by in (1, 2, 3)])
            has_verb = shifted(in_class(tokens, "is", "auxiliary"), 2) & shifted(tokens.has(WORD), 3)
            ends: Bools = closes & (~is_date | has_verb)
        else:
            ends = closes | self._unit | (tokens.has(LETTER) & shifted(tokens.among("°"), -1))[self._word]
        return ends

    @cached_property
    def _unit(self) -> Bools:
        """Mark the stops of abbreviations that follow a number."""
        counted = (self.tokens.has(LOWER) & shifted(self._number, -1))[self._word]
        return self._spelled(str.isalpha, counted & (self._abbreviation | self._closing[0]))

    @cached_property
    def spaced(self) -> Bools:
        return self.tokens.starts > shifted(self.tokens.ends, -1)

    @cached_property
    def may_open(self) -> Bools:
        """Mark words with a capital, and the marks that can stand before a sentence's first word."""
        found: Bools = self._capital | (
            self.tokens.among(*'"“„«»¿¡') & shifted(self._capital & ~self.spaced, 1)
        )
        opener: Bools = found | (self.tokens.among("«") & shifted(self._capital, 1))
        return opener

    @cached_property
    def _is_stop(self) -> Bools:
        stop: Bools = self.tokens.has(DOTTED) | (self.tokens.among(".") & ~self.spaced)
        return stop

    @cached_property
    def _word(self) -> Ints:
        """For each stop, the token of its word."""
        return (np.arange(len(self.tokens)) - ~self.tokens.has(DOTTED)).clip(0)

    def _spelled(self, test: Callable[[str], object], where: Bools) -> Bools:
        """Test the spelling of the word before each of these stops."""
        tokens = self.tokens
        rows, passes = tokens.word[self._word], np.zeros(len(tokens.spellings), bool)
        for row in np.unique(rows[where]).tolist():
            passes[row] = bool(test(tokens.spellings[row].removesuffix(".")))
        found: Bools = passes[rows] & where
        return found

    def _matches(self, pattern: re.Pattern[str]) -> tuple[Bools, Bools]:
        """Mark the last token of each match in the text, and its other tokens."""
        tokens = self.tokens
        spans = np.array([match.span() for match in pattern.finditer(tokens.text)], np.int64).reshape(-1, 2)
        first, stop = np.searchsorted(tokens.ends, spans.T, "right")
        last, inside = np.zeros((2, len(tokens)), bool)
        last[stop - 1], inside[ranges(first, (stop - 1 - first).clip(0))] = stop > first, True
        return last, inside

    @cached_property
    def _doubled(self) -> tuple[Bools, Bools]:
        return self._matches(_DOUBLED_INITIALS)

    @cached_property
    def _closing(self) -> tuple[Bools, Bools]:
        return self._matches(self.splitter.closing)

    def _anywhere(self, holds: Bools, by_spelling: bool = False) -> Bools:
        """For each token, whether this holds for any use of its word on the page."""
        words = self.tokens.word if by_spelling else self._terms
        found: Bools = np.bincount(words, holds)[words] > 0
        return found

    @cached_property
    def _terms(self) -> Ints:
        return np.unique(self.tokens.words["key"], return_inverse=True)[1][self.tokens.word]

    @cached_property
    def _capital(self) -> Bools:
        capital = np.array([spelling[0].isupper() for spelling in self.tokens.spellings], bool)
        found: Bools = capital[self.tokens.word] & self.tokens.has(WORD)
        return found

    @cached_property
    def _number(self) -> Bools:
        found: Bools = self.tokens.has(NUMBER) | self.tokens.among("I", "V", "X", "I.", "V.", "X.")
        return found

    @cached_property
    def _small_opener(self) -> Bools:
        """Mark stop words with a capital, unless they are initials, labels or begin a name ('De Vries')."""
        tokens = self.tokens
        small = tokens.has(STOP) & self._capital & ~tokens.has(DOTTED) & ~shifted(self._is_stop, 1)
        is_label = tokens.has(LETTER) & ~shifted(tokens.has(WORD), 1)
        begins_name = shifted(tokens.has(CAPITAL), 1) & shifted(self._word_is_leading, -1)
        opener: Bools = small & ~is_label & ~begins_name
        either: Bools = opener | (tokens.among(*"¿¡") & ~shifted(self._word_is_leading, -1))
        return either

    @cached_property
    def _word_is_leading(self) -> Bools:
        """Mark the stops of abbreviations that expect a name."""
        leads: Bools = self._abbreviation & ~self._closing[0]
        expects_name: Bools = leads & ~shifted(self._number, -1)[self._word]
        return expects_name

    @cached_property
    def _common_opener(self) -> Bools:
        """Mark words with a capital that the page also has in lower case."""
        return self._capital & ~self.tokens.has(DOTTED | LETTER) & self._anywhere(self.tokens.has(LOWER))

    @cached_property
    def _abbreviation(self) -> Bools:
        """Mark the stops of abbreviations. One that the page also uses as a word needs a number after it."""
        tokens, word = self.tokens, self._word
        has_stop = shifted(self._is_stop & ~tokens.has(DOTTED), 1)
        listed = self._spelled(self.splitter.is_abbreviation, self._is_stop)
        is_word = (self._anywhere(~has_stop, by_spelling=True) | tokens.has(STOP))[word]
        is_word &= self._spelled(_VOWEL.search, listed) & ~tokens.has(DOTTED | LETTER)[word]
        dotted = tokens.has(DOTTED) & ~tokens.has(NUMBER) & ~(tokens.has(LETTER) & self._capital)
        # As in Punkt: a word whose stop is followed by a comma is an abbreviation wherever it stands.
        shown = self._anywhere(has_stop & shifted(tokens.among(","), 2) & tokens.has(LOWER), by_spelling=True)
        found: Bools = dotted | (listed & (~is_word | shifted(tokens.has(NUMBER), 1))) | shown[word]
        return found & self._is_stop

    def _initial(self) -> Bools:
        letter = (self.tokens.has(LETTER) & self._capital)[self._word]
        if self.splitter.config.script == "cyrillic":
            letter &= ~self._number[self._word]
        last, inside = self._doubled
        found: Bools = letter | last | inside
        return found

    def _unit_symbol(self) -> Bools:
        """Mark the stop in '20 °C.'."""
        found: Bools = (self.tokens.has(LETTER) & shifted(self.tokens.among("°"), -1))[self._word]
        return found

    def _ordinal(self) -> Bools:
        """Mark '3.', 'zum 100.' and 'Friedrich II.', in a language that writes its ordinals so."""
        tokens = self.tokens
        if not self.splitter.config.ordinals:
            return np.zeros(len(tokens), bool)
        introduced = shifted(in_class(tokens, "the", "a", "of", "in", "preposition"), -1)[self._word]
        found: Bools = (
            (tokens.has(DOTTED) & tokens.has(NUMBER))
            | self._spelled(_SHORT_NUMBER.fullmatch, self._is_stop & introduced)
            | self._spelled(ROMAN_NUMERAL.fullmatch, self._is_stop)
        )
        return found

    def _labels_an_item(self) -> Bools:
        """Mark the stop of a number that opens its paragraph."""
        found: Bools = (self._number & block_starts(self.tokens))[self._word]
        return found

    def _ends_an_opening_phrase(self) -> Bools:
        """Mark tokens whose clause is so far no more than a date, as in 'В 1812 г. Наполеон'."""
        tokens, place = self.tokens, np.arange(len(self.tokens))
        is_short_form = shifted(self._abbreviation & ~tokens.has(DOTTED), 1) | tokens.has(LETTER | DOTTED)
        content = offsets_of((tokens.has(CONTENT) & ~is_short_form) | in_class(tokens, "is", "auxiliary"))
        opens = self.rough | (self._small_opener & shifted(self._is_stop, -1))
        sentence = np.maximum.accumulate(np.where(opens, place, 0))
        clause = np.maximum.accumulate(np.where(opens | tokens.among(","), place, 0))
        is_year = tokens.has(NUMBER) & (tokens.ends - tokens.starts == 4)
        leads = in_class(tokens, "of", "in", "preposition", "also", "however", "other") | shifted(is_year, 1)
        numbers = offsets_of(self._number)
        fronted = (leads | self._number)[sentence] & (content[place] - content[sentence] <= 1)
        found: Bools = (fronted | (content[place] == content[clause])) & (numbers[place] > numbers[clause])
        return found

    def _inflected_name(self) -> Bools:
        """Mark names in a case that seldom opens a sentence: 'основан в 1147 г. Юрием Долгоруким'."""
        tokens = self.tokens
        inside = self._capital & shifted(tokens.has(WORD) & ~tokens.has(DOTTED), -1)
        next_too = shifted(self._capital & ~tokens.has(ACRONYM), 1)
        name: Bools = self._capital & tokens.has(CONTENT) & (self._anywhere(inside) | next_too)
        name &= shifted(self._is_stop, -1) & ~self._common_opener
        for token in np.flatnonzero(name).tolist():
            name[token] = bool(self.splitter.oblique.fullmatch(tokens.spellings[tokens.word[token]]))
        return name


def _inside_a_word(tokens: Tokens) -> Bools:
    """Mark the token after the mark in '３．１４', 'Ｕ．Ｓ．' and 'Yahoo!ニュース'."""
    if tokens.vocabulary.spaced:
        return np.zeros(len(tokens), bool)
    joined_up = tokens.starts == shifted(tokens.ends, -1)
    is_digits = np.array([spelling[-1].isdecimal() for spelling in tokens.spellings], bool)[tokens.word]
    point = tokens.among(".", "．") & shifted(is_digits, -1) & shifted(tokens.has(NUMBER), 1)
    initial = tokens.among(".", "．") & shifted(tokens.has(LETTER) & tokens.has(CAPITAL), -1)
    initial &= shifted(tokens.has(CAPITAL), 1) | shifted(tokens.among(".", "．"), -2)
    in_name = tokens.among("!") & shifted(tokens.has(CAPITAL), -1)
    item = tokens.among("．") & shifted(is_digits & block_starts(tokens), -1)
    inside: Bools = shifted(point | initial | in_name | item, -1) & joined_up
    return inside


def _held_by_brackets(config: LanguageConfig, tokens: Tokens, starts: Bools) -> Bools:
    """Mark the tokens in short quotations and brackets that are part of a longer sentence."""
    held = np.zeros(len(tokens) + 1, bool)
    opening, closing = _short_pairs(config, tokens)
    if tokens.vocabulary.spaced:
        # Reported speech keeps its own sentences.
        is_speech = (starts | shifted(tokens.among(":"), -1))[opening]
        is_part = ~is_speech & ~np.append(starts, True)[closing + 1]
        opening, closing = opening[is_part], closing[is_part]
    else:
        # With no capitals to go by, a particle shows that the sentence goes on.
        particle = np.append(tokens.among(*config.after_quotation.split()), False)
        is_aside = (tokens.among("(", "（") & ~starts)[opening]
        held[closing + 1] = particle[closing + 1] | is_aside
    held[ranges(opening + 1, closing - opening)] = True
    return held[:-1]


def _short_pairs(config: LanguageConfig, tokens: Tokens) -> tuple[Ints, Ints]:
    """Find the opening and the closing token of each short pair of brackets or quotation marks."""
    openings, closings = [], []
    for opener, closer in (tuple(pair) for pair in _PAIRS if pair[1] in f"{config.closers})）"):
        turns, opens = np.flatnonzero(tokens.among(opener, closer)), tokens.among(opener)
        first, last = turns[:-1], turns[1:]
        is_pair = opens[first] & ~opens[last] & (last - first <= _LONGEST_QUOTATION)
        is_pair &= tokens.block[first] == tokens.block[last]
        openings.append(first[is_pair])
        closings.append(last[is_pair])
    return np.concatenate(openings), np.concatenate(closings)
