"""What a user has stored must open in every later release.

format-1.zip is a data folder as `skimlight kb build format-1.jsonl` wrote it. If a test here fails, the
stored format has changed: undo the change, or raise INDEX_FORMAT, keep reading the old format and add an
archive of the new one.
"""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from skimlight.indexes.catalogue import choose_index
from skimlight.knowledge.store import open_knowledge
from skimlight.languages.english.language import ENGLISH
from tests.indexes.dumps import build

HERE = Path(__file__).parent


@pytest.fixture
def stored(home):
    with zipfile.ZipFile(HERE / "format-1.zip") as archive:
        archive.extractall(home)
    return choose_index().index.folder


def test_a_stored_index_opens_and_answers(stored):
    knowledge = open_knowledge()
    assert (knowledge.size, knowledge.notices()) == (4, ())
    assert knowledge.article("ice river").sections[1].heading == "Flow"
    assert [article.title for article in knowledge.senses("mercuries")] == ["Mercury (planet)"]
    assert knowledge.suggestions("neve", 5) == ["Névé"]
    assert knowledge.count("ice sheets") == 2
    assert [context.title for context in knowledge.contexts("glaciers")] == ["Glacier", "Moraine", "Névé"]
    keys = np.array([ENGLISH.phrase_key("glacier")], np.uint64)
    assert knowledge.without("Moraine").usage(keys)["articles"].tolist() == [2]


def test_a_new_build_writes_the_same_format(stored, tmp_path, home):
    def load(path):
        return json.loads(path.read_text("utf-8"))

    pointer = load(home / "in-use.json")
    build(tmp_path, (HERE / "format-1.jsonl").read_bytes())
    fresh = choose_index().index.folder
    assert load(home / "in-use.json") == pointer | {"folder": fresh.name}
    assert load(fresh / "index.json").keys() == load(stored / "index.json").keys()
    assert load(fresh / "index.json")["format"] == pointer["format"] == 1
    assert load(fresh / "articles/meta.json")["schema"] == load(stored / "articles/meta.json")["schema"]
    assert {path.name for path in fresh.iterdir()} == {path.name for path in stored.iterdir()}
    for path in stored.glob("*.bin"):
        old, new = (np.fromfile(folder / path.name, np.int8).astype(int) for folder in (stored, fresh))
        # Processors round the vectors' sums differently.
        np.testing.assert_allclose(new, old, atol=int("vectors" in path.name), rtol=0, err_msg=path.name)
