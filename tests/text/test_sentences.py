import numpy as np
import pytest

from scripts.harness.wiki import paragraphs
from skimlight.languages.english.language import ENGLISH
from skimlight.text.analysis import analyse


@pytest.mark.parametrize(
    "sentences",
    [
        ['The club was led by Ann B. "Nan" Lee, who rowed well.', "She won."],
        ["They met Tom S. (Sam) Hale there.", "He won."],
        ["Sailors need vitamin C.", '"Oranges help," she said.'],
        ["The hall was drawn by A. B. Lee.", "It opened with the concerto K. 622 in May."],
    ],
)
def test_an_initial_ends_no_sentence(sentences):
    page = paragraphs(" ".join(sentences))
    analysis = analyse(page, ENGLISH)
    in_text = np.unique(analysis.sentence[analysis.tokens.starts >= analysis.tokens.block_starts[-2]])
    assert [page.text_at(span) for span in analysis.sentence_spans(in_text)] == sentences
