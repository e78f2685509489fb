"""Context-aware term informativeness (Wu and Giles, 2013), and the `cti` and `cti+` rankings."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from skimlight.arrays import Floats, Ints, best_first, group_sum, ranges, unit
from skimlight.document.options import TermOptions
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.page.cti import authority_matrix, back_off_weight, keyword_scores
from skimlight.page.page import Page
from skimlight.page.ranking import Pairs, Ranking, pair_up, share_of_best
from skimlight.papers.baselines import corpus_counts, idf
from skimlight.papers.relatedness import Encoded, encode, paired_dots, paired_jaccard
from skimlight.papers.termhood import earliness, pair_weights, subject_weights, use_weights, word_weights
from skimlight.text.analysis import Analysis
from skimlight.text.layout import Role
from skimlight.text.phrases import Phrases

_CONCEPTS = 300
_CONCEPT_CHARACTERS = 4000
LONGEST_SNIPPET = 200
STRUCTURE_WEIGHTS = {Role.TITLE: 0.3, Role.ABSTRACT: 0.4, Role.HEADING: 0.25, Role.BODY: 0.05}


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
    """Equation 7: compute I(t, c) for every term, in each of its paragraphs and in the whole page."""
    pairs, featured = pair_up(analysis, phrases), knowledge.context_rows(phrases.keys, options.k)
    rows, columns = np.unique(featured.rows, return_inverse=True)
    # With no knowledge, a term's only context is itself, and only vectors can relate that to other words.
    relatedness = options.relatedness if len(rows) else "vectors"
    encoded = _encoded(analysis, phrases, knowledge, rows, relatedness)
    own = back_off_weight(np.diff(featured.offsets), options.k)
    if options.literal:
        own = np.full_like(own, not len(rows))
    authority = hstack([authority_matrix(featured.offsets, columns, len(rows)), diags_array(own)], "csr")
    relate, summed = (
        (paired_jaccard, _summed_jaccard) if relatedness == "jaccard" else (paired_dots, _summed_cosines)
    )

    page, blocks = len(analysis.layout.texts), np.arange(len(analysis.layout.texts))
    terms = np.append(pairs.phrase, np.arange(len(phrases)))
    values = summed(authority, encoded, terms, np.append(pairs.block, np.full(len(phrases), page)))
    in_context, in_page = np.split(values, [len(pairs.phrase)])
    with_page = relate(encoded.texts, blocks, encoded.texts, np.full_like(blocks, page))
    return PaperCti(phrases, pairs, in_context, in_page, with_page)


def _encoded(
    analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence, rows: Ints, relatedness: str
) -> Encoded:
    """Encode the page's blocks and the contexts: the featured ones at `rows`, then the terms themselves."""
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


def _summed_cosines(authority: csr_array, encoded: Encoded, terms: Ints, texts: Ints) -> Floats:
    """Sum equation 7 as one dot product with the weighted sum of each term's contexts."""
    return paired_dots(authority @ encoded.contexts, terms, encoded.texts, texts)


def _summed_jaccard(authority: csr_array, encoded: Encoded, terms: Ints, texts: Ints) -> Floats:
    """Sum equation 7 context by context, since Jaccard overlap is not linear."""
    counts = np.diff(authority.indptr)[terms]
    pair, slot = np.repeat(np.arange(len(counts)), counts), ranges(authority.indptr[terms], counts)
    overlap = paired_jaccard(encoded.texts, texts[pair], encoded.contexts, authority.indices[slot])
    return group_sum(pair, overlap * authority.data[slot], len(counts))


def _concepts(analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence) -> list[str]:
    """Return ESA's concepts: as in the paper, only articles whose title occurs in the text."""
    titled = np.flatnonzero(knowledge.usage(phrases.keys)["titles"])
    commonest = titled[best_first(phrases.counts[titled].astype(float))[:_CONCEPTS]]
    articles = filter(None, map(knowledge.article, analysis.texts(analysis.usual_runs(phrases)[commonest])))
    return [" ".join(article.paragraphs)[:_CONCEPT_CHARACTERS] for article in articles]


def rank(page: Page, options: TermOptions) -> Ranking | None:
    """Rank a document's keywords (section 4.2), or a snippet's core terms (section 4.1)."""
    if not (phrases := page.candidates(options.ngrams)):
        return None
    analysis, measured = page.analysis, measure_cti(page.analysis, phrases, page.knowledge, options)
    if options.literal or not is_snippet(analysis):
        return rank_keywords(analysis, measured, options.literal)
    scores = measured.in_page.clip(0) * core_weights(analysis, phrases, page.knowledge)
    return _ranking(analysis, measured, scores, measured.in_page)


def is_snippet(analysis: Analysis) -> bool:
    """Tell whether the text is a few sentences with no title or heading, such as a definition."""
    words = analysis.block_words
    return bool(words.sum() <= LONGEST_SNIPPET and not words[analysis.layout.role <= Role.HEADING].any())


def rank_keywords(
    analysis: Analysis,
    measured: PaperCti,
    literal: bool,
    block_weights: Floats | float = 1.0,
    term_weights: Floats | float = 1.0,
) -> Ranking:
    """Section 4.2: rank by the sum of I(t, c) * s(c, d), with termhood weights unless `literal`."""
    phrases, pairs = measured.phrases, measured.pairs
    weight = (measured.block_relatedness * block_weights)[pairs.block]
    cti = keyword_scores(pairs.phrase, measured.in_context, weight, len(phrases))
    if literal:
        return _ranking(analysis, measured, cti, cti)
    summed = keyword_scores(
        pairs.phrase, measured.in_context, weight * pair_weights(phrases, pairs), len(phrases)
    )
    scores = summed * word_weights(analysis, phrases) * term_weights
    return replace(_ranking(analysis, measured, scores, cti), distinct=True)


def core_weights(analysis: Analysis, phrases: Phrases, knowledge: PhraseEvidence) -> Floats:
    """Weight a snippet's terms by uses and IDF, and divide by length, which inflates similarity."""
    uses = phrases.total(use_weights(phrases) * subject_weights(analysis, phrases))
    length = phrases.highest(phrases.uses.stop - phrases.uses.first)
    weights: Floats = uses * idf(corpus_counts(analysis, phrases, knowledge)) ** 2 / length
    return weights


def _ranking(analysis: Analysis, measured: PaperCti, scores: Floats, cti: Floats) -> Ranking:
    use_scores = share_of_best(measured.in_context)[measured.pairs.of_use]
    phrases = measured.phrases
    return Ranking(phrases, analysis.usual_runs(phrases), share_of_best(scores), cti, use_scores)


def rank_plus(page: Page, options: TermOptions) -> Ranking | None:
    """Rank by CTI+ (section 4.2), in which each context also counts by its place in the document."""
    if not (phrases := page.candidates(options.ngrams)):
        return None
    analysis, measured = page.analysis, measure_cti(page.analysis, phrases, page.knowledge, options)
    places = np.array([STRUCTURE_WEIGHTS[role] for role in Role])[analysis.layout.role]
    return rank_keywords(analysis, measured, options.literal, places, earliness(analysis, phrases))
