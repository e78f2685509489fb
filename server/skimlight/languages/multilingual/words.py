"""Normalise and classify single words, following a language config."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import get_args

import Stemmer

from skimlight.languages.english.word_lists import FOREIGN_FUNCTION_WORDS
from skimlight.languages.multilingual.config import (
    MARK,
    SMALL_WORD,
    Ending,
    LanguageConfig,
    Rewrites,
    WordClass,
)
from skimlight.languages.multilingual.splitters import HAN, HIRAGANA, KATAKANA, UNSPACED
from skimlight.languages.multilingual.tables import Stem, read_frequencies, simplified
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
# Pages often quote English. These words are never part of a term, unless the language has them too.
_ENGLISH = frozenset({
    "the", "of", "and", "that", "with", "from", "this", "are", "which", "have", "was", "were", "is", "in",
    "to",
})  # fmt: skip
_UNLISTED = Stem(UNKNOWN.zipf, 0.0)
# No frequency list says how a word is capitalised.
_LOWER_SHARE = 0.5
LIKELY_VERB, DOUBTFUL_VERB = 0.5, 0.1
# In a language's own frequency list, foreign stop words and borrowed nouns stay below this.
_NATIVE_ZIPF = 6.0
_RARE_KANA_WORD = 3.6
_JIEBA_CLASSES = {
    **dict.fromkeys(("nr", "ns", "nt", "nrt", "nrfg"), WordClass.NAME),
    **dict.fromkeys(("a", "ad", "ag", "b", "z"), WordClass.ADJECTIVE),
    **dict.fromkeys(
        ("d", "df", "c", "p", "r", "m", "mq", "q", "f", "t", "u", "y", "e", "o"), WordClass.ADVERB
    ),
    **dict.fromkeys(("v", "vd", "vg", "i"), WordClass.VERBAL_NOUN),
}


def _compiled(rewrites: Rewrites) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in rewrites]


@dataclass(frozen=True, eq=False)
class Words:
    config: LanguageConfig
    frequency_file: Path

    @property
    def frequencies(self) -> dict[str, Stem]:
        return read_frequencies(self.frequency_file)

    @cached_property
    def small_words(self) -> dict[str, int]:
        """Map each stop word to its class. A word in two classes takes the one that is listed first."""
        return {
            word: SMALL_WORD[name]
            for name, words in reversed(self.config.words.items())
            for word in words.split()
        }

    def plain(self, token: str) -> str:
        if token.isascii():
            return token
        word = unicodedata.normalize("NFKC", _STRESS.sub("", visible(token))).replace("’", "'") or token
        return simplified(word) if self.config.segmenter == "jieba" else word

    def stem(self, word: str) -> str:
        # A stemmer holds state, so threads may not share one. Making one costs less than a word does.
        stem: str = Stemmer.Stemmer(self.config.stemmer, 0).stemWord(word) if self.config.stemmer else word
        return stem

    def normal_parts(self, token: str) -> list[str]:
        """Split a token into normalised parts. Unspaced text is split into characters, so that a key
        does not depend on the segmentation.
        """
        word = self.plain(token).encode("utf-8", "replace").decode()
        if UNSPACED.match(word):
            return [letter for letter in word if letter not in "・="]
        return [
            part.lower() if part.isupper() and len(part) <= LONGEST_ACRONYM else self.normal(part.lower())
            for part in word_parts(word.replace(".", "") if word.endswith(".") else word)
        ]

    @cached_property
    def normal(self) -> Callable[[str], str]:
        rewrites = _compiled(self.config.inflections)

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

    def respelled(self, token: str) -> str:
        word = self.plain(token)
        for pattern, replacement in self._spellings:
            word = pattern.sub(replacement, word)
        return token if word == self.plain(token) else word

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
        """Clear unreliable flags: PLURAL always, and CAPITAL in languages that capitalise every noun."""
        is_any_noun = self.config.capital_nouns and flags & CONTENT and not flags & ACRONYM
        return flags & ~(PLURAL | CAPITAL * bool(is_any_noun))

    @cached_property
    def entry_of(self) -> Callable[[str], Entry]:
        return idle_cache(self._entry, 4096)

    def _entry(self, word: str) -> Entry:
        if word in MARK or not word:
            return Entry(MARK.get(word, 0), UNKNOWN.zipf, 0.0)
        stem = self.frequencies.get(self.stem(word.encode("utf-8", "replace").decode()), _UNLISTED)
        rank = self.small_words.get(word) or (self._word_class(word, stem) if word[-1].isalpha() else 0)
        return Entry(rank, stem.zipf, _LOWER_SHARE)

    def ending_of(self, word: str) -> Ending | None:
        found = self._endings.fullmatch(word)
        return self._ending_names[found.lastgroup] if found and found.lastgroup else None

    def _word_class(self, word: str, stem: Stem) -> WordClass:
        if self.config.segmenter == "jieba" and UNSPACED.match(word):
            return _chinese_class(word)
        # A config without frequencies, or for words that do not inflect, has only the ending to go by.
        verbness = self._verbness(word, stem) if self.frequencies and self.config.stemmer else DOUBTFUL_VERB
        match self.ending_of(word):
            case None:
                return WordClass.PLAIN
            case "infinitive" if verbness >= DOUBTFUL_VERB:
                return WordClass.INFINITIVE
            case "maybe_verb" if verbness >= DOUBTFUL_VERB:
                return WordClass.LIKELY_VERB if verbness >= LIKELY_VERB else WordClass.DOUBTFUL_VERB
            case "infinitive" | "maybe_verb":
                return WordClass.PLAIN
            case ending:
                return WordClass[ending.upper()]

    def _verbness(self, word: str, stem: Stem) -> float:
        """Look up how verb-like the stem is, retrying without an ending that Snowball keeps ('-ent')."""
        found = self._endings.fullmatch(word)
        root = word[: found.start(found.lastgroup)] if found and found.lastgroup else word
        return stem.verbness or self.frequencies.get(root, _UNLISTED).verbness * (len(word) - len(root) > 2)

    def evidence(self, token: str, flags: int, entry: Entry) -> float:
        """Score a token: positive for this language, negative for another. Names count for nothing."""
        if not flags & WORD or flags & (NUMBER | HAS_DIGIT):
            return 0.0
        token = self.plain(token)
        if not _SCRIPTS[self.config.script].search(token):
            if not _SCRIPTS["latin"].search(token):
                return OTHER_SCRIPT if len(token) > 1 else 0.0
            return _foreign_evidence(token) or -0.2 * bool(flags & LOWER)
        if flags & STOP:
            return 1.0 if len(token) > 2 or self.config.segmenter else 0.3
        if entry.zipf < _NATIVE_ZIPF and _foreign_evidence(token):
            return _foreign_evidence(token)
        if not flags & LOWER:
            return 0.3 * bool(self.config.segmenter)
        return 0.3 if entry.zipf > 4 else -0.2 * (entry.zipf == UNKNOWN.zipf and bool(self.frequencies))

    @cached_property
    def _months(self) -> frozenset[str]:
        return frozenset(self.config.months.split())

    @cached_property
    def _numbers(self) -> frozenset[str]:
        return frozenset(self.config.numbers.split())

    @cached_property
    def _odd_plurals(self) -> list[tuple[re.Pattern[str], str]]:
        return _compiled(self.config.odd_plurals)

    @cached_property
    def _spellings(self) -> list[tuple[re.Pattern[str], str]]:
        return _compiled(self.config.spellings)

    @cached_property
    def _ending_names(self) -> dict[str, Ending]:
        return {name: name for name in get_args(Ending) if name in self.config.endings}

    @cached_property
    def _endings(self) -> re.Pattern[str]:
        stem = "." if self.config.segmenter else ".."
        groups = (
            f"{stem}.*?(?P<{name}>{'|'.join(self.config.endings[name].split())})"
            for name in self._ending_names.values()
        )
        return re.compile("|".join(groups))


def _foreign_evidence(word: str) -> float:
    """Return negative evidence for a function word of English or another language, or else zero."""
    return OTHER_SCRIPT if word in _ENGLISH else -1.0 * (word in FOREIGN_FUNCTION_WORDS)


def _chinese_class(word: str) -> WordClass:
    import rjieba

    kind = _JIEBA_CLASSES.get(rjieba.tag(word)[-1][1], WordClass.PLAIN)
    return WordClass.VERB if kind == WordClass.VERBAL_NOUN and len(word) == 1 else kind
