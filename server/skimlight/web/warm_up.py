"""Do ahead of time the slow work that the first pages would otherwise wait for."""

import threading
import time
from contextlib import suppress
from itertools import islice

from skimlight.document import Document, Section
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.english.words import lexicon
from skimlight.library import find_terms, summarise_sections
from skimlight.web.heap import without_collecting

_SAMPLE = Document((Section(("A glacier is a mass of ice. It leaves a moraine.",)),))
_COMMON_WORDS, _LATEST_YEAR = 40_000, 2100
# A page that is already waiting at start-up should have the processor first.
_PAUSE_SECONDS = 0.5


def warm_up() -> None:
    """Loads what every page needs before it returns, or an early page would load it all a second time."""
    # A broken install is explained in the answer to each request.
    with suppress(Exception), without_collecting():
        find_terms(_SAMPLE, knowledge=KnowledgeBase())
    threading.Thread(target=_work_ahead, daemon=True).start()


def _work_ahead() -> None:
    time.sleep(_PAUSE_SECONDS)
    summarise_sections(_SAMPLE, measures=False, knowledge=KnowledgeBase())
    entries = islice(lexicon().items(), _COMMON_WORDS)
    ENGLISH.describe([word if entry.lower_share > 0.3 else word.capitalize() for word, entry in entries])
    ENGLISH.describe([word.capitalize() for word in islice(lexicon(), _COMMON_WORDS // 5)])
    ENGLISH.describe(list(map(str, range(_LATEST_YEAR))))
