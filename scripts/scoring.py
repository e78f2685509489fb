"""The scoring rule that comes with the evaluation data (tools/score.py beside it), loaded as a module."""

import importlib.util
from types import ModuleType

import numpy as np

from scripts.corpora import DATA
from skimlight.document import Json


def _load_rule() -> ModuleType:
    spec = importlib.util.spec_from_file_location("score", DATA.parent / "tools" / "score.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


rule = _load_rule()


def scores(records: list[Json], predictions: list[list[str]], cuts: tuple[int, ...] = (1, 5, 10, 15)) -> Json:
    listed = [
        {"id": record["id"], "terms": terms} for record, terms in zip(records, predictions, strict=True)
    ]
    return rule.score(records, listed, cuts)


def gold_labels(record: Json, texts: list[str]) -> np.ndarray:
    """1 for each text that the rule would count as a hit."""
    gold = set().union(*rule.gold_groups(record))
    return np.array(
        [not gold.isdisjoint(rule.keys(text, record.get("gold_stemmed"))) for text in texts], np.float32
    )
