"""English, read as the other languages are."""

from functools import cache

from scripts.fit.frequencies import ENGLISH_FREQUENCIES, ENGLISH_ROW
from skimlight.languages.english.wiki import WIKI
from skimlight.languages.neutral.language import language_from
from skimlight.languages.neutral.row import read_row
from skimlight.languages.registry import language_of
from skimlight.text.language import Language


@cache
def neutral_language(code: str) -> Language:
    if code != "en":
        return language_of(code)
    assert ENGLISH_FREQUENCIES.exists(), "Run python -m scripts.fit.frequencies first."
    return language_from("en", "English", read_row(ENGLISH_ROW), ENGLISH_FREQUENCIES, WIKI)
