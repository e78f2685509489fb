import numpy as np
import pytest

from scripts.harness.wiki import PAGE, paragraphs
from skimlight.document import Document, PageStart, Section
from skimlight.languages.english.language import ENGLISH
from skimlight.text.acronyms import stands_for
from skimlight.text.analysis import analyse


@pytest.mark.parametrize(
    ("spelling", "form"),
    [
        ("Enzymes", "enzyme"),
        ("Moore’s Laws", "moore law"),
        ("real-time CPUs", "real time cpu"),
        ("AIDS", "aids"),
        ("U.S.", "us"),
        ("matrices", "matrix"),
        ("theories", "theory"),
        ("hypotheses", "hypothesis"),
        ("Schrödinger", "schrodinger"),
        ("thermo\u00addynamic", "thermodynamic"),
        ("C++", "c++"),
    ],
)
def test_normal_forms_which_stored_data_depends_on(spelling, form):
    assert ENGLISH.normal_form(spelling) == form


def test_bulk_keys_agree_with_the_key_of_each_text():
    analysis = analyse(
        paragraphs("Moore's law of real-time systems in the U.S. Army", *PAGE.sections[1].paragraphs), ENGLISH
    )
    phrases = analysis.ngrams
    assert phrases.keys[phrases.phrase].tolist() == [
        ENGLISH.phrase_key(text) for text in analysis.slices(phrases.uses)
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Smith met J. R. Tolkien, e.g. at noon.", "They talked."],
        ['He said "Stop."', "Nobody did.[12]", "Why not?"],
        ["A friend of the painter M. Ross Tilling met I. J. Tarn.", "They played K. 9 and K. 12."],
        ["It melts at 300 K.", "12 samples lacked vitamin C.", "Oranges have it."],
        ["Tarn (Old Norse: tjörn, translit. Tjorn) is a word.", "It is old (very old).", "So are fells."],
        ["It grew 3.5 percent in the U.S.", "The U.S. Army did not."],
    ],
)
def test_sentences(sentences):
    document = paragraphs(" ".join(sentences))
    analysis = analyse(document, ENGLISH)
    spans = analysis.sentence_spans(np.arange(analysis.sentence[-1] + 1))
    assert [document.text_at(span) for span in spans if span.paragraph == 0 and span.start >= 0] == sentences


@pytest.mark.parametrize(
    ("letters", "words", "expected"),
    [
        ("mri", "magnetic resonance imaging", True),
        ("qos", "quality of service", True),
        ("nasa", "national aeronautics and space administration", True),
        ("dna", "deoxyribonucleic acid", True),
        ("usa", "university", False),
        ("mit", "many good colleges", False),
    ],
)
def test_acronyms(letters, words, expected):
    assert stands_for(letters, words.split()) is expected


def test_the_lead_holds_no_subsections():
    assert PAGE.subtree_ends() == [1, 2, 5, 4, 5, 6, 7]


def test_a_place_knows_its_page():
    document = Document((Section(("one two", "three")),), pages=(PageStart(7, 0, 0), PageStart(8, 0, 0, 4)))
    assert [document.page_at(0, 0, 3), document.page_at(0, 0, 4), document.page_at(0, 1, 0)] == [7, 8, 8]
