from skimlight.document.json_form import parse_document
from skimlight.outline.view import PageView
from skimlight.terms.page_cache import page_of


def features_of(knowledge, heading, text):
    document = parse_document({"title": "Coasts", "sections": [{"heading": heading, "paragraphs": [text]}]})
    return PageView(page_of(document, knowledge)).sentences.features


def test_a_sentence_announces_the_words_that_follow_it(knowledge):
    features = features_of(
        knowledge,
        "Dunes",
        "A postman once lost a parcel here. Dunes are built by wind, sand and grass. "
        "The wind lifts dry sand. Grass traps the sand and slows the wind.",
    )
    assert features["announces"].argmax() == 1
    assert features["one_off_words"].argmax() == 0
    assert features["subject_is_heading"].tolist() == [False, True, False, False]


def test_a_rare_name_leans_on_its_first_mention(knowledge):
    features = features_of(
        knowledge, "Surveys", "The bay was mapped by Ingrid Halvorsen. Later Halvorsen measured the cliffs."
    )
    assert features["leans_on_a_name"].tolist() == [False, True]
