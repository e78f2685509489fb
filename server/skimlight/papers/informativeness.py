"""Equation 7 for all of a page's terms at once, under any of the paper's kinds of relatedness."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from skimlight.arrays import Floats, Ints, best_first, group_sum, ranges, unit
from skimlight.document.options import TermOptions
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.cti import authority_matrix, back_off_weight
from skimlight.page.ranking import Pairs, pair_up
from skimlight.papers.relatedness import Encoded, encode, paired_dots, paired_jaccard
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
    in_page: Floats
    """I(t, c) for each phrase, with the whole text as c."""
    block_relatedness: Floats
    """s(c, d) for each block."""


def measure_cti(
    analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence, options: TermOptions
) -> PaperCti:
    pairs, featured = pair_up(analysis, phrases), knowledge.context_rows(phrases.keys, options.k)
    rows, columns = np.unique(featured.rows, return_inverse=True)
    # With no knowledge, a term's only context is itself, and only vectors can relate that to other words.
    relatedness = options.relatedness if len(rows) else "vectors"
    encoded = _encoded(analysis, phrases, knowledge, rows, relatedness)
    own = back_off_weight(np.diff(featured.offsets), options.k)
    if options.literal:
        own = np.full_like(own, not len(rows))
    authority = hstack([authority_matrix(featured.offsets, columns, len(rows)), diags_array(own)], "csr")
    relate, summed = (paired_jaccard, _in_turn) if relatedness == "jaccard" else (paired_dots, _by_profile)

    page, blocks = len(analysis.layout.texts), np.arange(len(analysis.layout.texts))
    terms = np.append(pairs.phrase, np.arange(len(phrases)))
    values = summed(authority, encoded, terms, np.append(pairs.block, np.full(len(phrases), page)))
    in_context, in_page = np.split(values, [len(pairs.phrase)])
    with_page = relate(encoded.texts, blocks, encoded.texts, np.full_like(blocks, page))
    return PaperCti(phrases, pairs, in_context, in_page, with_page)


def _encoded(
    analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence, rows: Ints, relatedness: str
) -> Encoded:
    """The contexts are the featured ones at `rows`, followed by the terms themselves."""
    usual = analysis.usual_runs(phrases)
    if relatedness == "vectors":
        return Encoded(
            np.vstack([analysis.block_vectors, analysis.document_vector]),
            np.vstack([knowledge.context_vectors(rows), unit(analysis.vectors(usual))]),
        )
    return encode(
        relatedness,
        analysis.layout.texts,
        knowledge.context_texts(rows),
        analysis.texts(usual),
        _concepts(analysis, phrases, knowledge) if relatedness == "esa" else [],
        analysis.language.stop_words,
    )


def _by_profile(authority: csr_array, encoded: Encoded, terms: Ints, texts: Ints) -> Floats:
    return paired_dots(authority @ encoded.contexts, terms, encoded.texts, texts)


def _in_turn(authority: csr_array, encoded: Encoded, terms: Ints, texts: Ints) -> Floats:
    """Jaccard is no dot product, so it has no profile."""
    counts = np.diff(authority.indptr)[terms]
    pair, slot = np.repeat(np.arange(len(counts)), counts), ranges(authority.indptr[terms], counts)
    overlap = paired_jaccard(encoded.texts, texts[pair], encoded.contexts, authority.indices[slot])
    return group_sum(pair, overlap * authority.data[slot], len(counts))


def _concepts(analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence) -> list[str]:
    """ESA's concept space: as in the paper, only articles whose title occurs in the text."""
    titled = np.flatnonzero(knowledge.usage(phrases.keys)["titles"])
    commonest = titled[best_first(phrases.counts[titled].astype(float))[:_CONCEPTS]]
    articles = filter(None, map(knowledge.article, analysis.texts(analysis.usual_runs(phrases)[commonest])))
    return [" ".join(article.paragraphs)[:_CONCEPT_CHARACTERS] for article in articles]
