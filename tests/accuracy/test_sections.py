from scripts.harness.scores import scores
from skimlight import summarise_sections
from skimlight.document.json_form import parse_document
from tests.accuracy.primer import PRIMER, RECORDS


def test_a_sections_phrases_are_its_marked_terms(knowledge):
    sections = summarise_sections(PRIMER, top=3, measures=False, knowledge=knowledge).sections
    assert scores(RECORDS, [[phrase.text for phrase in each.phrases] for each in sections])["P@5"] >= 75


def test_the_key_sentence_is_the_general_one_wherever_it_stands(knowledge):
    points = {
        "Erosion": "Rivers erode rock and carry the sediment downstream.",
        "Floods": "Rivers flood when heavy rain brings more water than the channel can carry.",
        "Deltas": "A delta forms where a river drops its sediment in the sea.",
    }
    asides = [
        [
            "A walker counted 43 rusty bicycles near one bridge in 1987.",
            "Postcards of the mill sold for a shilling.",
        ],
        [
            "The baker's van was parked by the church on Tuesday.",
            "Two swans nested behind a shed last spring.",
        ],
        [
            "A painter rented a yellow cottage for three summers.",
            "Ferry tickets cost more on holidays than in May.",
        ],
    ]
    sections = [
        {
            "heading": heading,
            "paragraphs": [" ".join([*asides[place][:place], point, *asides[place][place:]])],
        }
        for place, (heading, point) in enumerate(points.items())
    ]
    page = parse_document({"title": "Rivers", "sections": sections})
    found = summarise_sections(page, measures=False, knowledge=knowledge).sections
    assert [page.text_at(section.sentence) for section in found] == list(points.values())
