"""Each line of sentences.txt is a language and a paragraph, with a bar at each sentence's end."""

from pathlib import Path

import pytest

from scripts.harness.wiki import paragraphs
from skimlight import look_up
from skimlight.languages.registry import language_of
from skimlight.text.analysis import analyse
from tests.indexes.dumps import build, json_lines

LINES = Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", LINES, ids=[f"{line[:2]}-{number}" for number, line in enumerate(LINES, 1)])
def test_sentences_end_at_the_bars(line):
    language, sentences = language_of(line[:2]), line[3:].split(" | ")
    analysis = analyse(paragraphs((" " * language.spaced).join(sentences)), language)
    tokens = analysis.tokens
    starts = tokens.starts[analysis.opens & (tokens.starts >= tokens.block_starts[-2])].tolist()
    assert [tokens.text[a:b].strip() for a, b in zip(starts, [*starts[1:], None], strict=True)] == sentences


def test_a_cards_summary_does_not_end_at_an_abbreviation(tmp_path):
    first = "Шлюз — это камера с воротами, которую построили для судов на р. Оке."
    second = f"Он стоит у дер. Ольховки, {'где вода поступает в камеру самотёком, ' * 20}и работает."
    build(tmp_path, json_lines({"Шлюз": f"{first} {second}"}), language="ru")
    assert look_up("шлюз", language="ru").results[0].summary == first
