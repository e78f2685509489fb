from scripts.harness.scores import scores
from skimlight import find_terms
from tests.accuracy.primer import RECORDS, TEXTS


def test_the_best_terms_are_the_marked_ones(knowledge):
    answers = [find_terms(text, top=5, knowledge=knowledge) for text in TEXTS.values()]
    assert scores(RECORDS, [[term.text for term in answer.terms] for answer in answers])["P@5"] >= 65
