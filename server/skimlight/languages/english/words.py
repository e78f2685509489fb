"""Tokenise English, and classify each word."""

import re
from pathlib import Path

from skimlight.languages.english.word_lists import CALENDAR_WORDS, ERAS, FOREIGN_FUNCTION_WORDS, STOP_WORDS
from skimlight.runtime.idle_caches import idle_cache
from skimlight.text.lexicon import UNKNOWN, Entry, Lexicon
from skimlight.text.spelling import INVISIBLE
from skimlight.text.words import CONTENT, DATE, HAS_DIGIT, LOWER, NUMBER, OTHER_SCRIPT, POSSESSIVE, STOP

LEXICON_FILE = Path(__file__).with_name("lexicon.tsv")

_RUN = rf"\w[\w\u0300-\u036f{INVISIBLE}]*+"
_JOINER = r"""(?: [-\u2010\u2011\u2013&@]
    | ['’](?![sS]\b)               # O'Brien and don't, but not a possessive
    | \.(?=[a-z0-9]|[A-Z]{3})      # Node.js, 3.14, ASP.NET
    | (?<=[A-Z])/(?=[A-Z0-9])      # TCP/IP
    | (?<=\d),(?=\d{3}) )"""
_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Capt|Sgt|Sen|Rep|Gov|Rev|Fig|Figs|Eq|No|Vol|Ph\\.D"
    "|Jan|Feb|Aug|Sept|Oct|Nov|Dec|Inc|Corp|Co|Ltd|vs|cf|al|pp|ca|approx|etc|viz|v|c|p"
)
TOKEN = re.compile(
    rf"""(?=[^ ])(                                      # or each space would try every branch
      [A-Za-z][a-z]*+(?=[ ,;)])                         # most words, at little cost
    | [,;:()"] | \.(?=\ ) | \d++(?=\ )                  # and most other tokens
    | (?:https?://|ftp://|www\.)\S*[^\s.,;:!?)\]"”]
    | \[(?:\d[\d,–\- ]{{0,30}}|[a-z]|(?:note|nb)\ \d+|[a-z]+\ needed)\]
    | (?:[A-Za-z]\.){{2,8}}(?:-[a-z]+)?
    | (?:{_ABBREVIATIONS})\.(?!\w)
    | [A-HJ-Z]\.(?=\s[A-Z])                             # an initial, unless the tags say otherwise
    | (?<=\w)['’][sS]\b
    | (?<!\S)\.[A-Z]{{2,}}\b                            # .NET
    | {_RUN}(?:{_JOINER}{_RUN})*+(?:\+\+\d*|[+\#](?!\w))?
    | [^\s{INVISIBLE}]
    )""",
    re.VERBOSE,
)
_CONTRACTION = re.compile(r".*(?:n't|'ll|'ve|'re|'d|'m)")
_NUMBER = re.compile(
    r"(?:mid-|pre-|post-)?\d[\d.,\-–]*(?:st|nd|rd|th|s|[a-z]|k[mg]|mm|cm|ms|ft|am|pm)?(?:-(?:century|year.*))?"
)
# Marks of stress and length, or a phonetic letter. With a capital, that may be a name's own spelling.
_PRONUNCIATION = re.compile("[ˈˌː]|^[a-z\u00df-\u00ff]*[\u0250-\u02b8]")
_LATIN = re.compile("[A-Za-z\u00c0-\u024f\u1e00-\u1eff\ufb00-\ufb06]")


@idle_cache
def lexicon() -> Lexicon:
    return Lexicon(LEXICON_FILE)


def entry_of(word: str) -> Entry:
    return lexicon().get(word, UNKNOWN)


def kind_of(plain: str) -> int:
    lower = plain.lower()
    if lower == "'s":
        return POSSESSIVE
    bare = lower.replace(".", "")
    if bare in CALENDAR_WORDS or plain.replace(".", "") in ERAS or plain == "May":
        return DATE if plain[0].isupper() or bare not in ("march", "august") else CONTENT
    if _NUMBER.fullmatch(plain):
        return NUMBER
    is_acronym = len(plain) > 1 and plain.isupper() and bare not in ("isbn", "doi")
    if (bare in STOP_WORDS and not is_acronym) or _CONTRACTION.fullmatch(lower):
        return STOP
    return CONTENT


def english_evidence(token: str, flags: int, entry: Entry) -> float:
    """Score a token: positive for English, negative for another language, zero for names and numbers."""
    letters = [] if token.isascii() else [letter for letter in token if letter.isalpha()]
    if letters and "\u3040" <= max(letters) <= "\ud7af":
        return min(-len(letters) / 2, OTHER_SCRIPT)
    if letters and _PRONUNCIATION.search(token):
        return OTHER_SCRIPT
    if letters and not _LATIN.search(token):
        return OTHER_SCRIPT if len(letters) > 1 else 0.0
    if flags & STOP:
        return 1.0 if len(token) > 2 else 0.3
    if not flags & LOWER or flags & HAS_DIGIT:
        return 0.0
    if token in FOREIGN_FUNCTION_WORDS:
        return -1.0
    if entry is UNKNOWN:
        return -0.3 if token.isascii() else -1.0
    return 0.3 if len(token) > 3 and entry.zipf > 3.5 else 0.0
