import numpy as np
import pytest

from scripts.harness.wiki import PAGE
from skimlight import Document, Section
from skimlight.arrays import unit
from skimlight.outline import picking
from skimlight.papers.phrases.corpus import Bounds
from skimlight.papers.phrases.many_targets import measure_many, places_of
from skimlight.papers.phrases.target import measure_word_sets, study_sections, target_of
from skimlight.terms.page_cache import page_of

PARENTS = np.array([-1, -1, 1, 2, 2, 1, -1, 6])


def plain_picks(offers, section, top):
    """One section's rows and merits, by the rule as the manual gives it."""
    shown, above = set(), PARENTS[section]
    while above >= 0:
        shown |= {offers.phrase[row] for row, _ in plain_picks(offers, above, 5)}
        above = PARENTS[above]
    picked = []

    def merit(row):
        phrase = offers.phrase[row]
        alike = [
            offers.vectors[phrase] @ offers.vectors[offers.phrase[r]] - picking.LEAST_ALIKE for r, _ in picked
        ]
        repeats = picking.SAME_MEANING * max([0, *alike]) + picking.SHOWN_BY_A_PARENT * (phrase in shown)
        return offers.merits[row] - repeats

    def words(row):
        return set(offers.words[offers.phrase[row]])

    left = np.flatnonzero(offers.section == section).tolist()
    while left and len(picked) < top:
        best = max(left, key=merit)
        picked.append((best, merit(best)))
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
    offers = picking.Offers(section, phrase, draw.normal(size=len(section)), vectors, words)
    rows, merits = picking.picks(offers, PARENTS, top)
    expected = [pick for number in range(len(PARENTS)) for pick in plain_picks(offers, number, top)]
    assert rows.tolist() == [row for row, _ in expected]
    assert merits == pytest.approx([merit for _, merit in expected], abs=1e-5)


@pytest.mark.parametrize("page", [PAGE, Document((Section(("Ice cuts rock. Ice flows on ice.",)),))])
@pytest.mark.parametrize("articles", [0, 20])
def test_measuring_all_sections_at_once_agrees_with_one_at_a_time(index, page, articles):
    pool = index.containing("Glacier", 20)[:articles]
    study, draw = (
        study_sections(page_of(page, index).analysis, pool, Bounds(20, 64)),
        np.random.default_rng(0),
    )
    sections, word_sets, expected = [], [], []
    for section in range(len(page.sections)):
        if len((target := target_of(study, section)).words):
            own = np.where(
                np.arange(3) <= draw.integers(3, size=(12, 1)), draw.choice(target.words, (12, 3)), -1
            )
            sections += [section] * len(own)
            word_sets.append(own)
            expected.append(measure_word_sets(study, target, own))
    measured = measure_many(study, places_of(study), np.array(sections), np.concatenate(word_sets))
    assert measured == pytest.approx(np.concatenate(expected), rel=1e-4, abs=1e-9)
