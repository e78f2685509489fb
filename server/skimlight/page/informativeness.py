"""CTI features for the fitted rankers: equation 7 with static vectors, with and without back-off."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from skimlight.arrays import Floats, Keys, Rows, batches, group_max, group_sum, row_dots, unit
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.models.scorer import Features
from skimlight.page.cti import (
    authorities,
    back_off_weight,
    filled_authority,
    keyword_scores,
    profiles,
)
from skimlight.page.ranking import Pairs
from skimlight.text.analysis import Analysis
from skimlight.text.phrases import Phrases
from skimlight.text.vectors import ROWS_AT_ONCE

CONTEXTS = 6
"""The paper takes 20 contexts for a term. The rankers do as well with these few, and reading them is slow."""
FULL_AUTHORITY = float(authorities(CONTEXTS).sum())
_SAME_SUBJECT = 0.35


@dataclass(frozen=True, eq=False)
class Informativeness:
    in_context: Floats
    """I(t, c) for each term-context pair."""
    keyword_score: Floats
    features: Features


def measure_informativeness(
    analysis: Analysis,
    phrases: Phrases,
    pairs: Pairs,
    own_vectors: Rows,
    salience: Floats,
    knowledge: PhraseEvidence,
    k: int = CONTEXTS,
) -> Informativeness:
    """Measure the phrases in batches, so that a book's profiles are never all in memory."""
    count, blocks, page = len(phrases), analysis.block_vectors, analysis.document_vector

    @lru_cache(1)
    def profiled(start: int, stop: int) -> tuple[Floats, dict[str, Floats]]:
        return _profiles(analysis, phrases.keys[start:stop], own_vectors[start:stop], knowledge, k)

    in_context, centre = np.empty(len(pairs.phrase), np.float32), np.zeros_like(page)
    parts, measured = list(batches(count, ROWS_AT_ONCE)), []
    for part in parts:
        profile, features = profiled(part.start, part.stop)
        own = slice(*np.searchsorted(pairs.phrase, (part.start, part.stop)))
        in_context[own] = row_dots(profile, pairs.phrase[own] - part.start, blocks, pairs.block[own])
        centre += salience[part].astype(np.float32) ** 2 @ profile
        measured.append(features)
    known = {name: np.concatenate([features[name] for features in measured]) for name in measured[0]}
    keyword_score = keyword_scores(pairs.phrase, in_context, (blocks @ page)[pairs.block], count)
    backed_off = {
        "cti_keyword": np.log1p(keyword_score.clip(0)),
        "cti_keyword_share": np.sqrt(keyword_score.clip(0) / max(keyword_score.max(), 1e-6)),
        "cti_mean": group_sum(pairs.phrase, in_context, count) / np.bincount(pairs.phrase),
        "cti_best": group_max(pairs.phrase, in_context, count),
        "cti_centre": np.concatenate([profiled(part.start, part.stop)[0] @ unit(centre) for part in parts]),
    }
    return Informativeness(in_context, keyword_score, known | backed_off)


def _profiles(
    analysis: Analysis, keys: Keys, own_vectors: Floats, knowledge: PhraseEvidence, k: int
) -> tuple[Floats, dict[str, Floats]]:
    """Return each phrase's profile with back-off, and the features of its profile without."""
    count, blocks, page = len(keys), analysis.block_vectors, analysis.document_vector
    featured = knowledge.context_rows(keys, k)
    found = np.diff(featured.offsets)
    profile = np.empty_like(own_vectors)
    page_match = np.empty(len(featured.rows), np.float32)
    for batch in batches(count, 128):
        offsets = featured.offsets[batch.start : batch.stop + 1]
        vectors = knowledge.context_vectors(featured.rows[offsets[0] : offsets[-1]])
        profile[batch] = profiles(offsets - offsets[0], vectors)
        page_match[offsets[0] : offsets[-1]] = vectors @ page
    filled = np.maximum(filled_authority(found, k), 1)
    coherence = np.sqrt(np.vecdot(profile, profile))
    with_page, with_own = profile @ page, np.vecdot(profile, own_vectors)
    owner, page_cosine = np.repeat(np.arange(count), found), with_page / np.maximum(coherence, 1e-6)
    known = {
        "cti_contexts": np.log1p(found),
        "cti_page": with_page / filled,
        "cti_page_cosine": page_cosine,
        "cti_beyond_own": (page_cosine - own_vectors @ page) * (found > 0),
        "cti_title": profile @ blocks[0] / filled,
        "cti_coherence": coherence / filled,
        "cti_own": with_own / filled,
        "cti_own_cosine": with_own / np.maximum(coherence, 1e-6),
        "cti_sense_share": group_sum(owner, page_match > _SAME_SUBJECT, count) / (found + 2),
        "cti_first_context": np.append(page_match, 0)[featured.offsets[:-1]] * (found > 0),
        "cti_best_context": group_max(owner, page_match, count),
    }
    profile += back_off_weight(found, k)[:, None] * own_vectors
    return profile, known
