"""Do ahead of time the slow work that the first pages would otherwise wait for."""

import time
from itertools import islice

from skimlight.document import Document, Section
from skimlight.knowledge.base import KnowledgeBase
from skimlight.sections.summarising import SectionOptions, summaries
from skimlight.terms.finding import TermOptions, key_terms
from skimlight.text.lexicon import lexicon
from skimlight.text.words import describe_words

_SAMPLE = Document((Section(("A glacier is a mass of ice. It leaves a moraine.",)),))
_COMMON_WORDS = 40_000
# A page that is already waiting at start-up should have the processor first.
_PAUSE_SECONDS = 0.5


def warm_up() -> None:
    key_terms(_SAMPLE, KnowledgeBase(), TermOptions())
    time.sleep(_PAUSE_SECONDS)
    summaries(_SAMPLE, KnowledgeBase(), SectionOptions())
    entries = islice(lexicon().items(), _COMMON_WORDS)
    describe_words([word if entry.lower_share > 0.3 else word.capitalize() for word, entry in entries])
    describe_words([word.capitalize() for word in islice(lexicon(), _COMMON_WORDS // 5)])
