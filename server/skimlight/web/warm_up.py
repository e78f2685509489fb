"""Do ahead of time the slow work that the first pages would otherwise wait for."""

import time
from itertools import islice

from skimlight.document import Document, Section
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.english.words import lexicon
from skimlight.library import find_terms, summarise_sections

_SAMPLE = Document((Section(("A glacier is a mass of ice. It leaves a moraine.",)),))
_COMMON_WORDS, _LATEST_YEAR = 40_000, 2100
# A page that is already waiting at start-up should have the processor first.
_PAUSE_SECONDS = 0.5


def warm_up() -> None:
    find_terms(_SAMPLE, knowledge=KnowledgeBase())
    time.sleep(_PAUSE_SECONDS)
    summarise_sections(_SAMPLE, measures=False, knowledge=KnowledgeBase())
    entries = islice(lexicon().items(), _COMMON_WORDS)
    ENGLISH.describe([word if entry.lower_share > 0.3 else word.capitalize() for word, entry in entries])
    ENGLISH.describe([word.capitalize() for word in islice(lexicon(), _COMMON_WORDS // 5)])
    ENGLISH.describe(list(map(str, range(_LATEST_YEAR))))
