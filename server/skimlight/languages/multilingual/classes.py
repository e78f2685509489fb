"""Classes of words, numbered alike in every language. A word's class stands in for its rank."""

from enum import IntEnum
from typing import get_args

from skimlight.languages.multilingual.config import SmallWords

SMALL_WORD = {name: number for number, name in enumerate(get_args(SmallWords), 1)}

_MARKS = (".!。", "?", ",、", ";", ":", "-–—−", "([", ")]", "\"'“”„«»‘「」『』《》", "…¶")
MARK = {mark: number for number, marks in enumerate(_MARKS, 30) for mark in marks}


class Look(IntEnum):
    """What a word looks like, out of its sentence."""

    PLAIN = 40
    NOUN = 41
    NAME = 42
    ADVERB = 43
    ADJECTIVE = 44
    MAYBE_ADJECTIVE = 45
    PARTICIPLE = 46
    INFINITIVE = 47
    VERBAL_NOUN = 48
    DOUBTFUL_VERB = 49
    LIKELY_VERB = 50
    VERB = 51


CLASSES = 64
