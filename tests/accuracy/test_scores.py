import random
import runpy

import pytest

from scripts.harness.corpora import keyphrase_set, paragraphs_of
from scripts.harness.scores import gold_labels, scores


def test_a_small_case_worked_by_hand():
    ice = {"gold": [["ice sheet", "ice cap"], ["moraine"], ["firn"]]}
    code = {"gold": [["C++"]]}
    # The second is a duplicate and is dropped. The third takes a place, but its entry has been counted.
    found = ["Ice-sheets", "ice sheet", "ice caps", "...", "moraines", "rock"]
    assert scores([ice, code], [found, ["C"]], cuts=(2, 5)) == {
        **{"P@2": 33.3, "R@2": 25.0, "F@2": 28.6},
        **{"P@5": 40.0, "R@5": 50.0, "F@5": 44.4},
    }


def test_stemmed_gold_is_not_stemmed_again():
    record = {"gold": [["databas"], ["real-time system"]], "gold_stemmed": True}
    assert gold_labels(record, ["databases", "real-time systems", "databa"]).tolist() == [1, 1, 0]


@pytest.mark.parametrize("name", ["inspec.dev", "semeval2010.test", "wiki20.test"])
def test_the_rule_agrees_with_the_one_that_comes_with_the_data(name, shared_data):
    reference = runpy.run_path(str(shared_data.parent / "tools" / "score.py"))["score"]
    records, draw = keyphrase_set(name)[:40], random.Random(0)
    predictions = []
    for record in records:
        words = " ".join(paragraphs_of(record)).split()[:150]
        terms = [" ".join(words[at : at + draw.randint(1, 3)]) for at in range(0, len(words), 9)]
        terms += [form + ending for entry in record["gold"] for form in entry for ending in ("", "s")]
        predictions.append(draw.sample(terms, draw.randint(0, len(terms))))
    named = [{"id": record["id"], "terms": terms} for record, terms in zip(records, predictions, strict=True)]
    ours = scores(records, predictions, cuts=(5, 10, 15))
    assert ours["F@10"] > 10
    assert {"docs": len(records), **ours} == reference(records, named)
