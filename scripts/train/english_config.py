"""English, read as the other languages are."""

from functools import cache

from scripts.train.frequencies import ENGLISH_CONFIG, ENGLISH_FREQUENCIES
from skimlight.languages.english.wiki import WIKI
from skimlight.languages.multilingual.config import read_config
from skimlight.languages.multilingual.language import language_from
from skimlight.languages.registry import language_of
from skimlight.text.language import Language


@cache
def multilingual_language(code: str) -> Language:
    if code != "en":
        return language_of(code)
    return language_from("en", "English", read_config(ENGLISH_CONFIG), ENGLISH_FREQUENCIES, WIKI)
