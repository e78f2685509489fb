import numpy as np
import pytest

from skimlight.lookup.vetoes import after_vetoes


@pytest.fixture
def favour(monkeypatch):
    """Make the networks sure of one title and of a word's first sense, so that only the rules can object."""

    def favouring(title=""):
        def vetoed(_likely, mention, found, options):
            likely = np.array([0.9 if one.article.title == title else 0.001 for one in found])
            return after_vetoes(likely, mention, found, options)

        def first_sense(columns, _network):
            return np.where(np.arange(len(columns["none"]) - 1), 0.001, 0.9)

        monkeypatch.setattr("skimlight.lookup.senses.after_vetoes", vetoed)
        monkeypatch.setattr("skimlight.lookup.senses._rescore_namesakes", lambda likely, _options: likely)
        monkeypatch.setattr("skimlight.lookup.meanings.chances", first_sense)
        monkeypatch.setattr("skimlight.lookup.suitability.LEAST_CHANCE", 0)

    return favouring
