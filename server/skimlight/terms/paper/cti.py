"""Keywords as the first paper ranks them (section 4.2)."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, best_first, group_sum, ranges, row_dots, unit
from skimlight.document.options import TermOptions
from skimlight.indexes.usage import ContextRows
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.cti import authority_matrix, context_authorities, keyword_scores
from skimlight.page.page import Page
from skimlight.page.ranking import Pairs, Ranking, pair_up, share_of_best
from skimlight.terms.paper.relatedness import Encoded, encode, paired_dots, paired_jaccard
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases

_CONCEPTS = 300
_CONCEPT_CHARACTERS = 4000


@dataclass(frozen=True, eq=False)
class PaperCti:
    phrases: Phrases
    pairs: Pairs
    in_context: Floats
    """I(t, c) for each pair."""
    block_relatedness: Floats
    """s(c, d) for each block."""


def rank(page: Page, options: TermOptions, block_weights: Floats | float = 1.0) -> Ranking | None:
    if not (phrases := page.candidates(options.ngrams)):
        return None
    measured = measure_cti(page.analysis, phrases, page.knowledge, options.relatedness, options.k)
    return rank_by_cti(page.analysis, measured, block_weights)


def measure_cti(
    analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence, relatedness: str, k: int
) -> PaperCti:
    pairs, featured = pair_up(analysis, phrases), knowledge.context_rows(phrases.keys, k)
    blocks = analysis.block_vectors
    if not len(featured.rows):
        # With no knowledge, a term's only context is its own vector.
        own = unit(analysis.vectors(analysis.usual_runs(phrases)))
        return PaperCti(
            phrases,
            pairs,
            row_dots(own, pairs.phrase, blocks, pairs.block),
            blocks @ analysis.document_vector,
        )
    rows, columns = np.unique(featured.rows, return_inverse=True)
    if relatedness == "vectors":
        encoded = Encoded(blocks, knowledge.context_vectors(rows), analysis.document_vector)
    else:
        concepts = _concepts(analysis, phrases, knowledge) if relatedness == "esa" else []
        encoded = encode(
            relatedness,
            analysis.layout.texts,
            knowledge.context_texts(rows),
            concepts,
            analysis.language.stop_words,
        )
    featured = ContextRows(featured.offsets, columns)
    if relatedness == "jaccard":
        # Every word of a block is a word of the page.
        with_page = encoded.blocks.sum(axis=1) / encoded.page.sum()
        return PaperCti(phrases, pairs, _jaccard_cti(encoded, featured, pairs), with_page)
    return PaperCti(phrases, pairs, _cosine_cti(encoded, featured, pairs), encoded.blocks @ encoded.page)


def _cosine_cti(encoded: Encoded, featured: ContextRows, pairs: Pairs) -> Floats:
    profiles = authority_matrix(featured.offsets, featured.rows, encoded.contexts.shape[0]) @ encoded.contexts
    return paired_dots(profiles, pairs.phrase, encoded.blocks, pairs.block)


def _jaccard_cti(encoded: Encoded, featured: ContextRows, pairs: Pairs) -> Floats:
    """Jaccard is no dot product, so it has no profile: each context is compared in turn."""
    counts = np.diff(featured.offsets)[pairs.phrase]
    pair, slot = np.repeat(np.arange(len(counts)), counts), ranges(featured.offsets[pairs.phrase], counts)
    overlap = paired_jaccard(encoded.blocks, pairs.block[pair], encoded.contexts, featured.rows[slot])
    return group_sum(pair, overlap * context_authorities(featured.offsets)[slot], len(counts))


def _concepts(analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence) -> list[str]:
    """ESA's concept space: as in the paper, only articles whose title occurs in the text."""
    titled = np.flatnonzero(knowledge.usage(phrases.keys)["titles"])
    commonest = titled[best_first(phrases.counts[titled].astype(float))[:_CONCEPTS]]
    articles = filter(None, map(knowledge.article, analysis.texts(analysis.usual_runs(phrases)[commonest])))
    return [" ".join(article.paragraphs)[:_CONCEPT_CHARACTERS] for article in articles]


def rank_by_cti(analysis: Analysis, measured: PaperCti, block_weights: Floats | float = 1.0) -> Ranking:
    phrases, pairs, weight = measured.phrases, measured.pairs, measured.block_relatedness * block_weights
    cti = keyword_scores(pairs.phrase, measured.in_context, weight[pairs.block], len(phrases))
    use_scores = share_of_best(measured.in_context)[pairs.of_use]
    return Ranking(phrases, analysis.usual_runs(phrases), share_of_best(cti), cti, use_scores)
