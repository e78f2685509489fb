import numpy as np
import pytest

from scripts.harness.wiki import paragraphs
from skimlight.definitions.classifier import AFTER_TERM, BEFORE_TERM, IN_TERM, OUTSIDE, read_again, windows
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import load_network
from skimlight.text.analysis import analyse
from tests.accuracy.primer import PRIMER


def test_a_window_holds_the_sentence_of_its_term_and_no_other():
    analysis = analyse(paragraphs("Ice flows. A terminal moraine is a ridge. It lasts."), ENGLISH)
    uses = analysis.candidates().uses
    (sides,) = windows(analysis, uses[np.array(analysis.texts(uses)) == "terminal moraine"])[..., 0]
    assert sides[sides != OUTSIDE].tolist() == [BEFORE_TERM, IN_TERM, IN_TERM, *[AFTER_TERM] * 4]


def test_reading_many_sentences_at_once_agrees_with_reading_each_alone():
    analysis = analyse(parse_document(PRIMER), ENGLISH)
    uses = analysis.candidates().uses[:80]
    shapes = np.random.default_rng(0).normal(size=(80, len(load_network("definition").names)))
    alone = [read_again(analysis, uses[n : n + 1], shapes[n : n + 1])[0] for n in range(80)]
    assert read_again(analysis, uses, shapes) == pytest.approx(alone, abs=1e-3)
