"""Report the four measures for phrases that the default method chose."""

import numpy as np

from skimlight.arrays import Floats, Ints, batches
from skimlight.document.article import unqualified
from skimlight.page.page import Page
from skimlight.papers.phrases.corpus import Corpus, Limits, build_corpus, target_of
from skimlight.papers.phrases.measures import MEASURES, measure_word_sets
from skimlight.runtime.cancellation import checkpoint
from skimlight.terms.default import best_key_terms
from skimlight.text.candidates import Runs

_LIMITS = Limits(articles=20, sentences=64)
_BATCH = 512


def subject_corpus(page: Page) -> Corpus:
    """Build a small corpus from articles that contain the page's title, or failing that its best term."""
    for subject in (unqualified(page.analysis.document.title), *best_key_terms(page, 1)):
        if articles := page.knowledge.containing(subject, _LIMITS.articles):
            break
    return build_corpus(page.analysis, articles, _LIMITS)


def measure_phrases(corpus: Corpus, sections: Ints, runs: Runs) -> Floats:
    """Measure each run of tokens in its section, checking for cancellation between batches."""
    slots = runs.first[:, None] + np.arange((runs.stop - runs.first).max())
    word_sets = np.where(slots < runs.stop[:, None], corpus.word.take(slots, mode="clip"), -1)
    measured = []
    for batch in batches(len(sections), _BATCH):
        checkpoint()
        measured.append(measure_many(corpus, sections[batch], word_sets[batch]))
    return np.concatenate(measured)


def measure_many(corpus: Corpus, sections: Ints, word_sets: Ints) -> Floats:
    """Measure word sets one section at a time. In a section with no content words, all measures are 0."""
    measured = np.zeros((len(sections), len(MEASURES)))
    for section in set(sections.tolist()):
        if len((target := target_of(corpus, section)).words):
            measured[sections == section] = measure_word_sets(corpus, target, word_sets[sections == section])
    return measured
