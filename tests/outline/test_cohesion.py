from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.outline.view import SentenceView
from skimlight.text.analysis import analyse


def features_of(heading, text):
    document = parse_document({"title": "Coasts", "sections": [{"heading": heading, "paragraphs": [text]}]})
    return SentenceView(analyse(document, ENGLISH)).sentences.features


def test_a_sentence_announces_the_words_that_follow_it():
    features = features_of(
        "Dunes",
        "A postman once lost a parcel here. Dunes are built by wind, sand and grass. "
        "The wind lifts dry sand. Grass traps the sand and slows the wind.",
    )
    assert features["announces"].argmax() == 1
    assert features["one_off_words"].argmax() == 0
    assert features["subject_is_heading"].tolist() == [False, True, False, False]


def test_a_rare_name_leans_on_its_first_mention():
    features = features_of(
        "Surveys", "The bay was mapped by Ingrid Halvorsen. Later Halvorsen measured the cliffs."
    )
    assert features["leans_on_a_name"].tolist() == [False, True]
