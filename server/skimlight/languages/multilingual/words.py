"""What a row says of one word, out of its sentence."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import get_args

import Stemmer

from skimlight.languages.english.word_lists import FOREIGN_FUNCTION_WORDS
from skimlight.languages.multilingual.classes import MARK, SMALL_WORD, Look
from skimlight.languages.multilingual.config import Ending, LanguageConfig, Rewrites
from skimlight.languages.multilingual.frequencies import Stem, read_frequencies
from skimlight.languages.multilingual.hanzi import simplified
from skimlight.languages.multilingual.splitters import HAN, HIRAGANA, KATAKANA, UNSPACED
from skimlight.runtime.idle_caches import idle_cache
from skimlight.text.lexicon import UNKNOWN, Entry
from skimlight.text.spelling import LONGEST_ACRONYM, visible, word_parts
from skimlight.text.words import (
    ACRONYM,
    CAPITAL,
    CONTENT,
    DATE,
    HAS_DIGIT,
    LOWER,
    NUMBER,
    OTHER_SCRIPT,
    PLURAL,
    STOP,
    WORD,
)

_SCRIPTS = {
    "latin": re.compile("[A-Za-z\u00c0-\u024f\u1e00-\u1eff]"),
    "cyrillic": re.compile("[\u0400-\u04ff]"),
    "han": re.compile(f"[{HAN}{HIRAGANA}{KATAKANA}]"),
}
_STRESS = re.compile("(?<=[\u0400-\u04ff])\u0301")
_NUMBER = re.compile(
    r"\d[\d.,\-–]*(?:-?[^\W\d_A-Z]{1,3})?|[IVX]{2,5}(?:e|ème)?|[〇一二三四五六七八九十百千万亿億]{2,}"
)
_HIRAGANA = re.compile(f"[{HIRAGANA}]+")
# English is what pages quote most. Where these are not at home, they are never part of a term.
_ENGLISH = frozenset(
    {
        "the",
        "of",
        "and",
        "that",
        "with",
        "from",
        "this",
        "are",
        "which",
        "have",
        "was",
        "were",
        "is",
        "in",
        "to",
    }
)
_UNLISTED = Stem(UNKNOWN.zipf, 0.0)
# No frequency list says how a word is capitalised.
_LOWER_SHARE = 0.5
LIKELY_VERB, DOUBTFUL_VERB = 0.5, 0.1
# In a language's own frequency list, foreign small words and borrowed nouns stay below this.
_AT_HOME = 6.0
_RARE_KANA_WORD = 3.6
_JIEBA_LOOKS = {
    **dict.fromkeys(("nr", "ns", "nt", "nrt", "nrfg"), Look.NAME),
    **dict.fromkeys(("a", "ad", "ag", "b", "z"), Look.ADJECTIVE),
    **dict.fromkeys(("d", "df", "c", "p", "r", "m", "mq", "q", "f", "t", "u", "y", "e", "o"), Look.ADVERB),
    **dict.fromkeys(("v", "vd", "vg", "i"), Look.VERBAL_NOUN),
}


def _compiled(rewrites: Rewrites) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in rewrites]


@dataclass(frozen=True, eq=False)
class Words:
    row: LanguageConfig
    frequency_file: Path

    @property
    def frequencies(self) -> dict[str, Stem]:
        return read_frequencies(self.frequency_file)

    @cached_property
    def small_words(self) -> dict[str, int]:
        """Each with its class. A word in two classes takes the one that the row names first."""
        return {
            word: SMALL_WORD[name]
            for name, words in reversed(self.row.words.items())
            for word in words.split()
        }

    def plain(self, token: str) -> str:
        if token.isascii():
            return token
        word = unicodedata.normalize("NFKC", _STRESS.sub("", visible(token))).replace("’", "'") or token
        return simplified(word) if self.row.segmenter == "jieba" else word

    def stem(self, word: str) -> str:
        # A stemmer holds state, so threads may not share one. Making one costs less than a word does.
        stem: str = Stemmer.Stemmer(self.row.stemmer, 0).stemWord(word) if self.row.stemmer else word
        return stem

    def normal_parts(self, token: str) -> list[str]:
        """Where there are no spaces each character is a part, so that a key is the same however it is cut."""
        word = self.plain(token).encode("utf-8", "replace").decode()
        if UNSPACED.match(word):
            return [letter for letter in word if letter not in "・="]
        return [
            part.lower() if part.isupper() and len(part) <= LONGEST_ACRONYM else self.normal(part.lower())
            for part in word_parts(word.replace(".", "") if word.endswith(".") else word)
        ]

    @cached_property
    def normal(self) -> Callable[[str], str]:
        rewrites = _compiled(self.row.inflections)

        def normal(word: str) -> str:
            if word in self.small_words:
                return word
            for pattern, replacement in rewrites:
                if pattern.search(word):
                    word = pattern.sub(replacement, word)
            return word if rewrites else self.stem(word)

        return idle_cache(normal, 4096)

    def other_singulars(self, word: str) -> list[str]:
        return [pattern.sub(ending, word) for pattern, ending in self._odd_plurals if pattern.search(word)]

    def kind_of(self, plain: str) -> int:
        lower = plain.lower()
        if plain in self._months:
            return DATE
        if _NUMBER.fullmatch(plain) or lower in self._numbers:
            return NUMBER
        if lower in self.small_words:
            return CONTENT if len(plain) > 1 and plain.isupper() and plain.isalpha() else STOP
        if (plain.endswith(".") and not plain.isupper()) or not plain[0].isalnum():
            return STOP
        if _HIRAGANA.fullmatch(plain):
            is_rare = len(plain) > 2 and self.frequencies.get(plain, _UNLISTED).zipf < _RARE_KANA_WORD
            return CONTENT if is_rare else STOP
        return CONTENT

    def form_of(self, _plain: str, flags: int) -> int:
        """Endings do not tell a plural, and where all nouns have a capital, it does not tell a name."""
        is_any_noun = self.row.capital_nouns and flags & CONTENT and not flags & ACRONYM
        return flags & ~(PLURAL | CAPITAL * bool(is_any_noun))

    @cached_property
    def entry_of(self) -> Callable[[str], Entry]:
        return idle_cache(self._entry, 4096)

    def _entry(self, word: str) -> Entry:
        if word in MARK or not word:
            return Entry(MARK.get(word, 0), UNKNOWN.zipf, 0.0)
        stem = self.frequencies.get(self.stem(word.encode("utf-8", "replace").decode()), _UNLISTED)
        rank = self.small_words.get(word) or (self._look(word, stem) if word[-1].isalpha() else 0)
        return Entry(rank, stem.zipf, _LOWER_SHARE)

    def ending_of(self, word: str) -> Ending | None:
        found = self._endings.fullmatch(word)
        return self._ending_names[found.lastgroup] if found and found.lastgroup else None

    def _look(self, word: str, stem: Stem) -> Look:
        if self.row.segmenter == "jieba" and UNSPACED.match(word):
            return _chinese_look(word)
        # A row without frequencies, or for words that do not inflect, has only the ending to go by.
        verbness = self._verbness(word, stem) if self.frequencies and self.row.stemmer else DOUBTFUL_VERB
        match self.ending_of(word):
            case None:
                return Look.PLAIN
            case "infinitive" if verbness >= DOUBTFUL_VERB:
                return Look.INFINITIVE
            case "maybe_verb" if verbness >= DOUBTFUL_VERB:
                return Look.LIKELY_VERB if verbness >= LIKELY_VERB else Look.DOUBTFUL_VERB
            case "infinitive" | "maybe_verb":
                return Look.PLAIN
            case ending:
                return Look[ending.upper()]

    def _verbness(self, word: str, stem: Stem) -> float:
        """Snowball leaves some endings on, such as the French '-ent'."""
        found = self._endings.fullmatch(word)
        root = word[: found.start(found.lastgroup)] if found and found.lastgroup else word
        return stem.verbness or self.frequencies.get(root, _UNLISTED).verbness * (len(word) - len(root) > 2)

    def evidence(self, token: str, flags: int, entry: Entry) -> float:
        """Positive for this language, negative for another. Every language borrows names in Latin letters."""
        if not flags & WORD or flags & (NUMBER | HAS_DIGIT):
            return 0.0
        token = self.plain(token)
        if not _SCRIPTS[self.row.script].search(token):
            if not _SCRIPTS["latin"].search(token):
                return OTHER_SCRIPT if len(token) > 1 else 0.0
            return _strangeness(token) or -0.2 * bool(flags & LOWER)
        if flags & STOP:
            return 1.0 if len(token) > 2 or self.row.segmenter else 0.3
        if entry.zipf < _AT_HOME and _strangeness(token):
            return _strangeness(token)
        if not flags & LOWER:
            return 0.3 * bool(self.row.segmenter)
        return 0.3 if entry.zipf > 4 else -0.2 * (entry.zipf == UNKNOWN.zipf and bool(self.frequencies))

    @cached_property
    def _months(self) -> frozenset[str]:
        return frozenset(self.row.months.split())

    @cached_property
    def _numbers(self) -> frozenset[str]:
        return frozenset(self.row.numbers.split())

    @cached_property
    def _odd_plurals(self) -> list[tuple[re.Pattern[str], str]]:
        return _compiled(self.row.odd_plurals)

    @cached_property
    def _ending_names(self) -> dict[str, Ending]:
        return {name: name for name in get_args(Ending) if name in self.row.endings}

    @cached_property
    def _endings(self) -> re.Pattern[str]:
        stem = "." if self.row.segmenter else ".."
        groups = (
            f"{stem}.*?(?P<{name}>{'|'.join(self.row.endings[name].split())})"
            for name in self._ending_names.values()
        )
        return re.compile("|".join(groups))


def _strangeness(word: str) -> float:
    return OTHER_SCRIPT if word in _ENGLISH else -1.0 * (word in FOREIGN_FUNCTION_WORDS)


def _chinese_look(word: str) -> Look:
    import rjieba

    look = _JIEBA_LOOKS.get(rjieba.tag(word)[-1][1], Look.PLAIN)
    return Look.VERB if look == Look.VERBAL_NOUN and len(word) == 1 else look
