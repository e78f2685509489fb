import numpy as np
import pytest

from skimlight.lookup.features import evidence


@pytest.fixture
def favour(monkeypatch):
    """Give one title, and a word's first sense, this chance, so that no test depends on the weights."""

    def favouring(title="", chance=0.99):
        def with_verdicts(mention, found, entries, knowledge):
            favoured = [one.article.title == title for one in found] + [n == 0 for n in range(len(entries))]
            return evidence(mention, found, entries, knowledge) | {
                "verdict": np.where(favoured, chance, 0.001)
            }

        monkeypatch.setattr("skimlight.lookup.grounds.evidence", with_verdicts)
        monkeypatch.setattr("skimlight.lookup.grounds.chances", lambda columns: columns["verdict"])

    return favouring
