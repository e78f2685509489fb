from scripts.harness.scores import scores
from skimlight import find_terms
from tests.accuracy.primer import PRIMER, RECORDS


def test_the_best_highlights_are_the_marked_terms(knowledge):
    pages = [
        {"title": section["heading"], "paragraphs": section["paragraphs"]} for section in PRIMER["sections"]
    ]
    lists = [[t.text for t in find_terms(page, method="study", knowledge=knowledge).terms] for page in pages]
    assert scores(RECORDS, lists)["P@5"] >= 70
