"""Tokenise with a regular expression, and segment Chinese and Japanese with a dictionary."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tokenizers.models import Unigram

from skimlight.languages.multilingual.config import LanguageConfig
from skimlight.languages.multilingual.tables import read_frequencies, simplified
from skimlight.runtime.idle_caches import idle_cache
from skimlight.text.spelling import INVISIBLE

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
HIRAGANA, KATAKANA = "\u3041-\u309f", "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
UNSPACED = re.compile(f"[{HAN}{HIRAGANA}{KATAKANA}]")

_LETTER = rf"[^\W{HAN}{HIRAGANA}{KATAKANA}]"
_RUN = rf"{_LETTER}++(?:[\u0300-\u036f{INVISIBLE}]++{_LETTER}*+)*+"
_JOINER = r"(?:[-\u2010\u2011&@'’]|\.(?=[a-z0-9]|[A-Z]{3})|(?<=[A-Z])/(?=[A-Z0-9])|(?<=\d)[,\u2013](?=\d))"
_KANA_WORD = rf"[{KATAKANA}][{KATAKANA}\u3099\u309a]*+"
_TO_SEGMENT = re.compile(f"[{HAN}{HIRAGANA}]{{2}}")
_CAPITAL = "[A-ZÀ-ÖØ-ÞŁŚŻА-ЯЁ]"
_ALL_WORDS = 9.0
_SMALL_WORD_ZIPF = 5.5


def token_pattern(config: LanguageConfig) -> re.Pattern[str]:
    def any_of(words: str) -> str:
        return "|".join(map(re.escape, sorted(words.split(), key=len, reverse=True))) or "(?!)"

    tokens = (
        r"[a-zа-я]++(?=[ ,])",
        r"(?:https?://|ftp://|www\.)[!-~]*[\w/]",
        r"\[\d[\d,–\- ]{0,30}\]",
        rf"(?i:{any_of(config.elisions)})['’](?=\w)",
        rf"(?:{any_of(config.abbreviations)})\.(?!\w\w)",
        r"(?:[A-Za-z]\.){2,8}",
        r"(?<=\()[a-zа-я]{1,7}\.(?=\s)",
        rf"{_CAPITAL}\.(?=\s?{_CAPITAL})",
        r"(?:\d\d?|[a-z])\.(?=\s)" if config.ordinals else "(?!)",
        rf"{_RUN}(?:{_JOINER}{_RUN})*+(?:\+\+\d*|[+#](?!{_LETTER}))?",
        rf"{_KANA_WORD}(?:[・＝]{_KANA_WORD})*+",
        rf"[{HAN}{HIRAGANA}]{{1,200}}",
        rf"[^\s{INVISIBLE}]",
    )
    # Without the look-ahead, each space would try every branch.
    return re.compile(f"(?=[^ ])({'|'.join(tokens)})")


@dataclass(frozen=True, eq=False)
class Segmenter:
    pattern: re.Pattern[str]
    words_in: Callable[[str], list[str]]
    """Splits a run of characters into words, keeping every character."""

    def split(self, text: str, /) -> list[str]:
        rough = self.pattern.split(text)
        pieces = [rough[0]]
        for token, gap in zip(rough[1::2], rough[2::2], strict=True):
            for word in self.words_in(token) if _TO_SEGMENT.match(token) else (token,):
                pieces += (word, "")
            pieces[-1] = gap
        return pieces

    def findall(self, text: str, /) -> list[str]:
        return self.split(text)[1::2]


def chinese_words(run: str) -> list[str]:
    import rjieba

    words, start = [], 0
    for word in rjieba.cut(simplified(run)):
        words.append(run[start : (start := start + len(word))])
    return words


def likeliest_words(frequency_file: Path, small_words: frozenset[str], run: str) -> list[str]:
    """Segment a run with a unigram model, which avoids a Japanese dictionary of 120 MB or more."""
    return [token.value for token in _unigrams(frequency_file, small_words).tokenize(run)]


@idle_cache
def _unigrams(frequency_file: Path, small_words: frozenset[str]) -> Any:
    zipfs = {word: stem.zipf for word, stem in read_frequencies(frequency_file).items()}
    zipfs |= {word: max(zipfs.get(word, 0), _SMALL_WORD_ZIPF) for word in small_words}
    return Unigram([("", -_ALL_WORDS), *((word, zipf - _ALL_WORDS) for word, zipf in zipfs.items())], 0)
