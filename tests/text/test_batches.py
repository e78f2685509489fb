"""A book's vectors and features are computed in batches. The answers must be those of one pass."""

import numpy as np
import pytest

from scripts.harness.wiki import paragraphs
from skimlight import summarise_sections
from skimlight.document import Document, Section
from skimlight.knowledge.caches import clear_caches
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import load_network
from skimlight.page.evidence import gather_evidence
from skimlight.text.analysis import analyse

TEXTS = (
    "A glacier is a large body of ice that creeps downhill. Glaciers carve deep valleys in hard rock.",
    "A moraine is a ridge of rock left by a glacier. Melt water carries fine sand into mountain lakes.",
)


def in_small_batches(monkeypatch):
    for module in ("text.vectors", "text.analysis", "page.informativeness"):
        monkeypatch.setattr(f"skimlight.{module}.ROWS_AT_ONCE", 4)
    monkeypatch.setattr("skimlight.models.scorer._ROWS_AT_ONCE", 5)


def test_features_and_scores_are_the_same(index, monkeypatch):
    def measured():
        evidence = gather_evidence(analyse(paragraphs(*TEXTS), ENGLISH), index)
        logits = load_network("terms").logits(evidence.features, len(evidence.phrases))
        return evidence, {**evidence.features, "logits": logits}

    _, whole = measured()
    in_small_batches(monkeypatch)
    evidence, batched = measured()
    assert not isinstance(evidence.vectors, np.ndarray) and whole["cti_contexts"].any()
    for name, values in whole.items():
        assert batched[name] == pytest.approx(values, abs=1e-4), name


def test_a_document_too_large_to_keep_has_the_same_outline(index, monkeypatch):
    def outline():
        clear_caches()
        document = Document((Section(TEXTS[:1] * 60 + TEXTS[1:] * 60),))
        return [
            ([phrase.text for phrase in section.phrases], section.words, len(section.parts))
            for section in summarise_sections(document, measures=False, knowledge=index).sections
        ]

    kept = outline()
    in_small_batches(monkeypatch)
    monkeypatch.setattr("skimlight.terms.page_cache._LARGEST_KEPT", 0)
    assert outline() == kept and kept[0][2] > 1
