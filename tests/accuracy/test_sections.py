from scripts.harness.scores import scores
from skimlight import summarise_sections
from tests.accuracy.primer import PRIMER, RECORDS


def test_a_sections_phrases_are_its_marked_terms(knowledge):
    sections = summarise_sections(PRIMER, top=3, measures=False, knowledge=knowledge).sections
    assert scores(RECORDS, [[phrase.text for phrase in each.phrases] for each in sections])["P@5"] >= 75
