import numpy as np

from harness.scores import gold_labels, scores
from skimlight import summarise_sections
from skimlight.document.json_form import parse_document
from skimlight.models.scorer import load_network
from skimlight.page.page import page_of
from skimlight.sections.default import DefaultMethod
from skimlight.sections.outline import outline_of
from skimlight.sections.paper.target import target_of
from tests.accuracy.primer import PRIMER, RECORDS


def test_a_sections_phrases_are_its_marked_terms(knowledge):
    sections = summarise_sections(PRIMER, top=3, knowledge=knowledge).sections
    assert scores(RECORDS, [[phrase.text for phrase in each.phrases] for each in sections])["P@5"] >= 65


def test_the_network_alone_prefers_them(knowledge):
    """The rules for readable phrases are enough to pass the test above, whatever the weights."""
    document = parse_document(PRIMER)
    page = page_of(document, knowledge)
    method = DefaultMethod(page, outline_of(page.analysis, document.subtree_ends()))
    margins = []
    for number, record in enumerate(RECORDS):
        found = method.candidates(target_of(method.study, number))
        logits = load_network("sections").logits(found.features, len(found.phrases))
        marked = gold_labels(record, page.analysis.texts(page.evidence.usual[found.phrases])) > 0
        margins.append(logits[marked].mean() - logits[~marked].mean())
    assert np.mean(margins) >= 0.4
