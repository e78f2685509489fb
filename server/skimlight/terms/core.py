"""The term that a snippet is about (section 4.1), with weights of its own."""

from dataclasses import replace

import numpy as np

from skimlight.arrays import shifted
from skimlight.knowledge.base import KnowledgeBase
from skimlight.terms.default import Evidence, gather_evidence
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import LOOSE, joined, noun_phrases, word_ngrams
from skimlight.text.phrases import group_runs
from skimlight.text.tagger import Tag
from skimlight.text.words import CONTENT


def core_evidence(analysis: Analysis, knowledge: KnowledgeBase) -> Evidence | None:
    """As in the paper, any 1-4 words may be the answer: a snippet can define a verb or an adjective."""
    tokens, content = analysis.tokens, analysis.tokens.has(CONTENT)
    grams = word_ngrams(tokens, analysis.allowed, analysis.opens)
    grams = replace(
        grams,
        bond=np.full(len(grams), LOOSE),
        grows_left=shifted(content, -1)[grams.first],
        grows_right=shifted(content, 1)[grams.stop - 1],
    )
    runs = joined([noun_phrases(tokens, analysis.tags, analysis.allowed, analysis.opens), grams])
    phrases = group_runs(tokens, runs, {})
    evidence = gather_evidence(analysis, knowledge, phrases)
    if evidence is None:
        return None
    first, last = phrases.uses.first, phrases.uses.stop - 1
    quote = tokens.among('"', "“", "”", "'")
    shares = {
        "quoted": shifted(quote, -1)[first] & shifted(quote, 1)[last],
        "ends_in_verb": np.isin(analysis.tags[last], (Tag.VERB, Tag.GERUND)),
        "before_verb": shifted(analysis.tags == Tag.VERB, 1)[last],
        "subject": analysis.opens[first]
        | shifted(analysis.opens & tokens.among("A", "An", "The"), -1)[first],
    }
    extra = {name: phrases.total(holds) / phrases.counts for name, holds in shares.items()}
    return replace(evidence, features={**evidence.features, **extra})
