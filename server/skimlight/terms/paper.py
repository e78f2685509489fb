"""Keywords as the first paper ranks them (section 4.2): CTI, and CTI+ with structure weights."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, best_first, group_sum, ranges, row_dots, unit
from skimlight.knowledge.base import ContextRows, KnowledgeBase
from skimlight.terms.cti import authority_matrix, context_authorities, keyword_scores
from skimlight.terms.ranking import Pairs, Ranking, pair_up, share_of_best
from skimlight.terms.relatedness import Encoded, encode, paired_dots, paired_jaccard
from skimlight.text.analysis import Analysis
from skimlight.text.layout import Role
from skimlight.text.phrases import Phrases

STRUCTURE_WEIGHTS = {Role.TITLE: 0.3, Role.ABSTRACT: 0.4, Role.HEADING: 0.25, Role.BODY: 0.05}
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


def measure_cti(
    analysis: Analysis, phrases: Phrases, knowledge: KnowledgeBase, relatedness: str, k: int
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
        encoded = encode(relatedness, analysis.layout.texts, knowledge.context_texts(rows), concepts)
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


def _concepts(analysis: Analysis, phrases: Phrases, knowledge: KnowledgeBase) -> list[str]:
    """ESA's concept space: as in the paper, only articles whose title occurs in the text."""
    titled = np.flatnonzero(knowledge.usage(phrases.keys)["titles"])
    commonest = titled[best_first(phrases.counts[titled].astype(float))[:_CONCEPTS]]
    articles = filter(None, map(knowledge.article, analysis.texts(analysis.usual_runs(phrases)[commonest])))
    return [" ".join(article.paragraphs)[:_CONCEPT_CHARACTERS] for article in articles]


def rank_by_cti(analysis: Analysis, measured: PaperCti, structured: bool) -> Ranking:
    phrases, pairs, weight = measured.phrases, measured.pairs, measured.block_relatedness
    if structured:
        weight = weight * np.array([STRUCTURE_WEIGHTS[role] for role in Role])[analysis.layout.role]
    cti = keyword_scores(pairs.phrase, measured.in_context, weight[pairs.block], len(phrases))
    use_scores = share_of_best(measured.in_context)[pairs.of_use]
    return Ranking(phrases, analysis.usual_runs(phrases), share_of_best(cti), cti, use_scores)
