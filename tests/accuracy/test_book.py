from scripts.harness.scores import scores
from skimlight import make_index
from tests.accuracy.primer import PRIMER, RECORDS


def test_the_index_holds_the_marked_terms(knowledge):
    gold = [entry for record in RECORDS for entry in record["gold"]]
    entries = make_index(PRIMER, entries=len(gold), knowledge=knowledge).entries
    found = scores([{"gold": gold}], [[entry.text for entry in entries]], cuts=[len(gold)])
    assert found[f"R@{len(gold)}"] >= 50
