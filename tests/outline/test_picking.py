import numpy as np
import pytest

from skimlight.arrays import unit
from skimlight.outline import picking

PARENTS = np.array([-1, -1, 1, 2, 2, 1, -1, 6])


def plain_picks(candidates, section, top):
    """One section's rows and scores, by the rule as the manual gives it."""
    shown, above = set(), PARENTS[section]
    while above >= 0:
        shown |= {candidates.phrase[row] for row, _ in plain_picks(candidates, above, 5)}
        above = PARENTS[above]
    picked = []

    def score(row):
        phrase = candidates.phrase[row]
        alike = [
            candidates.vectors[phrase] @ candidates.vectors[candidates.phrase[r]] - picking.LEAST_SIMILARITY
            for r, _ in picked
        ]
        repeats = picking.SAME_MEANING * max([0, *alike]) + picking.SHOWN_BY_A_PARENT * (phrase in shown)
        return candidates.scores[row] - repeats

    def words(row):
        return set(candidates.words[candidates.phrase[row]])

    left = np.flatnonzero(candidates.section == section).tolist()
    while left and len(picked) < top:
        best = max(left, key=score)
        picked.append((best, score(best)))
        left = [row for row in left if not (words(row) <= words(best) or words(best) <= words(row))]
    return picked


@pytest.mark.parametrize("top", [1, 5, 8])
@pytest.mark.parametrize("seed", range(3))
def test_picking_for_all_sections_at_once_agrees_with_one_at_a_time(top, seed):
    draw = np.random.default_rng(seed)
    section, phrase = np.nonzero(
        draw.random((len(PARENTS), 25)) < np.array([1, 1, 1, 0.1, 0.6, 0, 0.5, 0.5])[:, None]
    )
    vectors, words = unit(draw.normal(size=(25, 4))), draw.integers(14, size=(25, 2)).astype(np.uint64)
    candidates = picking.Candidates(section, phrase, draw.normal(size=len(section)), vectors, words)
    rows, scores = picking.pick_phrases(candidates, PARENTS, top)
    expected = [pick for number in range(len(PARENTS)) for pick in plain_picks(candidates, number, top)]
    assert rows.tolist() == [row for row, _ in expected]
    assert scores == pytest.approx([score for _, score in expected], abs=1e-5)
