"""List the supported languages, and load each on first use."""

from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skimlight.text.language import Language

NAMES = {
    "en": "English",
    "de": "German",
    "fr": "French",
    "es": "Spanish",
    "pt": "Portuguese",
    "it": "Italian",
    "nl": "Dutch",
    "pl": "Polish",
    "ru": "Russian",
    "zh": "Chinese",
    "ja": "Japanese",
}
# Languages are told apart by identity, so two threads must not each make one.
_LOADING = Lock()


def language_of(code: str) -> "Language":
    if code == "en":
        from skimlight.languages.english.language import ENGLISH

        return ENGLISH
    with _LOADING:
        return _from_config(code)


@cache
def _from_config(code: str) -> "Language":
    from skimlight.languages.multilingual.config import FOLDER, read_config
    from skimlight.languages.multilingual.language import language_from
    from skimlight.languages.wikis import wiki_style

    name, config = NAMES[code], read_config(FOLDER / f"{code}.toml")
    return language_from(code, name, config, FOLDER / f"{code}.txt.xz", wiki_style(code))
