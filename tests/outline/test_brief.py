import numpy as np
import pytest

from skimlight import Document, Section, summarise_sections
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.outline.brief import main_points, paper_brief
from skimlight.outline.view import SentenceView
from skimlight.text.analysis import analyse
from tests.accuracy.primer import PRIMER

BOOK = parse_document(PRIMER)
ABSTRACT = (
    "Glaciers store most of the fresh water on land.",
    "However, existing surveys of their depth are expensive and often fail in rough terrain.",
    "In this paper, we propose a method that estimates depth from the speed of the surface.",
    "Experiments show that our method significantly outperforms radar surveys, reducing the error by 40%.",
)
CONCLUSION = (
    "Surveys of glaciers are often designed with cost as the primary goal.",
    "Our results show that the method achieves better accuracy than radar on all twelve glaciers.",
    "In future work, we plan to study the ice sheets of Greenland.",
)
PAPER = Document(
    (
        Section((" ".join(ABSTRACT),), "Abstract"),
        Section(("The model divides the ice into cells of equal width.",), "2 Model"),
        Section((" ".join(CONCLUSION),), "3 Conclusion"),
    ),
    "Glacier depth from surface speed",
)


def sentences_of(document):
    return SentenceView(analyse(document, ENGLISH)).sentences


def test_a_papers_brief_is_its_problem_approach_and_result_and_its_conclusion_states_the_result(knowledge):
    found = summarise_sections(PAPER, measures=False, knowledge=knowledge)
    assert [line.role for line in found.brief] == ["problem", "approach", "result"]
    problem, approach, result = (PAPER.text_at(line.span) for line in found.brief)
    assert (problem, approach) == ABSTRACT[1:3] and result in (ABSTRACT[3], CONCLUSION[1])
    assert PAPER.text_at(found.sections[2].sentence) == CONCLUSION[1]


def test_roles_keep_their_order_and_come_only_from_the_sections_that_sum_up():
    chances = np.zeros((8, 3))
    chances[[1, 5], 0], chances[[2, 4], 1], chances[3, 2] = (0.6, 0.7), (0.5, 1), 0.9
    assert paper_brief(sentences_of(PAPER), chances) == {1: "problem", 2: "approach", 3: "result"}


def test_a_role_that_no_sentence_fills_is_left_out():
    chances = np.full((8, 3), 0.01)
    chances[1, 0] = chances[2, 1] = 0.5
    assert paper_brief(sentences_of(PAPER), chances) == {1: "problem", 2: "approach"}


@pytest.mark.parametrize(
    ("headings", "is_paper"),
    [
        (("Abstract", "Model", "Outlook"), True),
        (("1. Introduction", "2. Model", "3. Concluding remarks"), True),
        (("Introduction", "Model", "Outlook"), False),
        (("History", "Election results", "Summary"), False),
    ],
)
def test_a_paper_is_known_by_its_headings(headings, is_paper):
    sections = (Section(s.paragraphs, heading) for s, heading in zip(PAPER.sections, headings, strict=True))
    assert sentences_of(Document(tuple(sections))).paper.is_paper == is_paper


def test_anything_else_gets_five_points_in_reading_order_whichever_sections_are_asked_for(knowledge):
    brief = summarise_sections(BOOK, measures=False, knowledge=knowledge).brief
    spans = [line.span for line in brief]
    assert [line.role for line in brief] == ["point"] * 5
    assert spans == sorted(set(spans))
    assert summarise_sections(BOOK, only=[], knowledge=knowledge).brief == brief


def test_points_come_from_the_lead_first_and_neither_dangle_nor_repeat():
    lead = (
        "A glacier is a large mass of ice that moves slowly over land.",
        "This makes them a danger to the villages below.",
        "A glacier is a large mass of ice that moves over the land.",
        "Farmers in dry countries depend on summer meltwater for their crops.",
    )
    body = Section(("Snow turns to firn within a year. " * 20,), "Growth")
    sentences = sentences_of(Document((Section(lead, level=1), body), "Glacier"))
    logits = np.array([4, 3, 2, 1, *[9] * 20], float)
    assert list(main_points(sentences, logits)) == [0, 3]


def test_a_page_with_no_sentence_has_no_brief(knowledge):
    assert summarise_sections("Rye flour\n\nSea salt", knowledge=knowledge).brief == ()
