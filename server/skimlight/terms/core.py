"""The term that a snippet is about (section 4.1), with weights of its own."""

from dataclasses import replace

import numpy as np

from skimlight.arrays import is_any_of, shifted
from skimlight.document.options import TermOptions
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.models.scorer import load_network
from skimlight.page.candidates import as_candidates
from skimlight.page.evidence import Evidence, gather_evidence, rank_by_network
from skimlight.page.page import Page
from skimlight.page.ranking import Ranking
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import LOOSE, joined, word_ngrams
from skimlight.text.tagger import Tag
from skimlight.text.words import CONTENT


def rank(page: Page, _options: TermOptions) -> Ranking | None:
    evidence = core_evidence(page.analysis, page.knowledge)
    return None if evidence is None else rank_by_network(evidence, load_network("core"))


def core_evidence(analysis: Analysis, knowledge: PhraseEvidence) -> Evidence | None:
    """As in the paper, any 1-4 words may be the answer: a snippet can define a verb or an adjective."""
    tokens, content = analysis.tokens, analysis.tokens.has(CONTENT)
    grams = word_ngrams(tokens, analysis.allowed, analysis.opens)
    grams = replace(
        grams,
        bond=np.full(len(grams), LOOSE),
        grows_left=shifted(content, -1)[grams.first],
        grows_right=shifted(content, 1)[grams.stop - 1],
    )
    runs = joined([analysis.language.noun_phrases(analysis), grams])
    phrases = analysis.grouped(runs)
    evidence = gather_evidence(analysis, knowledge, as_candidates(analysis, phrases))
    if evidence is None:
        return None
    first, last = phrases.uses.first, phrases.uses.stop - 1
    quote = tokens.among('"', "“", "”", "'")
    shares = {
        "quoted": shifted(quote, -1)[first] & shifted(quote, 1)[last],
        "ends_in_verb": is_any_of(analysis.tags[last], (Tag.VERB, Tag.GERUND)),
        "before_verb": shifted(analysis.tags == Tag.VERB, 1)[last],
        "subject": analysis.opens[first]
        | shifted(analysis.opens & tokens.among(*analysis.language.cues.opening_articles), -1)[first],
    }
    extra = {name: phrases.total(holds) / phrases.counts for name, holds in shares.items()}
    return replace(evidence, features={**evidence.features, **extra})
