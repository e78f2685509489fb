"""Questions without the model."""

import math

import numpy as np
import pytest
from scipy.sparse import csc_array

from skimlight import SkimlightError, ask
from skimlight.arrays import unit
from skimlight.languages.english.language import ENGLISH
from skimlight.questions import shortlist
from skimlight.questions.passages import passages_of
from skimlight.text.analysis import analyse


def texts(document, question, **options):
    return [answer.text for answer in ask(document, question, **options).answers]


def test_the_first_stage_answers_alone_and_says_how_to_do_better(page):
    found = ask(page, "Why is ploughing rare?")
    assert page.text_at(found.answers[0].span) == found.answers[0].text == page.sections[1].paragraphs[1]
    assert (len(found.answers), found.reranked, found.language) == (3, False, "en")
    assert [notice.code for notice in found.notices] == ["no-model"]


def test_another_subject_is_not_found_but_gets_the_nearest_passages(page):
    assert ask(page, "How much of the land do glaciers cover?").found
    elsewhere = ask(page, "Who composed the opera Carmen?")
    assert (elsewhere.found, len(elsewhere.answers)) == (False, 3)


def test_a_sentence_that_leans_comes_with_the_one_before_and_nothing_overlaps(page):
    listed = texts(page, "How many metres high is a moraine?", top=20)
    assert listed[0] == page.sections[1].paragraphs[0]
    assert sum("A moraine is" in text for text in listed) == 1


def test_a_passage_never_reaches_into_the_paragraph_before():
    assert texts("The ice is thick.\n\nIt melts in summer.", "When does it melt?")[0] == "It melts in summer."


def test_a_question_on_the_page_comes_with_its_reply():
    reply = "Can I return an item? Yes, within thirty days."
    assert texts(f"We sell boots.\n\n{reply}", "Can I return an item?")[0] == reply


def test_a_sentence_with_a_hole_is_never_quoted():
    assert texts("The speed is … in winter. It falls later.", "What is the speed?") == ["It falls later."]


def test_a_term_gets_only_the_passages_that_use_it(page):
    assert set(texts(page, "Moraine")) == {
        "A moraine is a ridge of rock left by the ice.",
        page.sections[1].paragraphs[1],
    }
    assert len(texts(page, "moraine height")) == 3


def test_a_term_gets_the_passages_under_a_heading_that_names_it(page):
    found = ask(page, "motion")
    assert (found.found, {answer.span.section for answer in found.answers}) == (True, {2})


def test_a_passage_that_only_repeats_the_question_or_another_passage_is_passed_over():
    sentence = "Each worker reads one split."
    assert texts(f"worker\n\n{sentence}\n\n{sentence}", "worker") == [sentence]
    assert texts("Workers.", "worker") == ["Workers."]


def test_offsets_are_in_utf16_units():
    [answer] = ask("Ice 🧊 is cold. Steam is hot.", "steam").answers
    assert (answer.span.start, answer.text) == (16, "Steam is hot.")


@pytest.mark.parametrize(
    ("code", "other", "right", "question"),
    [
        (
            "de",
            "Ein Gletscher ist eine Eismasse. ",
            "Moränen bestehen aus Schutt.",
            "Aus was bestehen die Moränen?",
        ),
        ("ru", "Ледник медленно движется. ", "Морены состоят из обломков.", "Из чего состоит морена?"),
        ("zh", "冰川是缓慢流动的巨大冰体。", "冰碛由岩石碎屑组成。", "冰碛是由什么组成的？"),
    ],
)
def test_other_languages_are_answered_without_offering_the_model(code, other, right, question):
    found = ask({"paragraphs": [other + right], "language": code}, question)
    assert (found.answers[0].text, found.found, found.language, found.notices) == (right, True, code, ())


@pytest.mark.parametrize(
    ("code", "other", "right", "question"),
    [
        ("zh", "昨天狗追猫。", "昨天猫追狗。", "猫追狗吗？"),
        ("ja", "朝、犬が猫を追う。", "朝、猫が犬を追う。", "猫が犬を追うのか？"),
    ],
)
def test_the_order_of_characters_counts_in_a_script_without_spaces(code, other, right, question):
    assert texts({"paragraphs": [other, right], "language": code}, question) == [right, other]


def test_an_unsupported_language_is_still_searched_by_its_words():
    found = ask("빙하는 천천히 움직이는 얼음 덩어리이다.\n\n빙퇴석은 암석 부스러기로 이루어진다.", "암석")
    assert [answer.span.paragraph for answer in found.answers] == [1]
    assert (found.language, found.notices[0].code) == (None, "unsupported-language")


@pytest.mark.parametrize(("document", "question"), [("", "Why?"), ("* * *", "Why?"), ("Ice is cold.", "???")])
def test_no_words_give_no_answers(document, question):
    found = ask(document, question)
    assert (found.answers, found.found) == ((), False)


@pytest.mark.parametrize(
    ("question", "top", "code", "words"),
    [
        (" \n", 3, "bad-request", "is empty"),
        ("why " * 126, 3, "too-large", "limit is 500"),
        (7, 3, "bad-request", "must be a string"),
        ("Why?", 21, "bad-request", "1 to 20"),
    ],
)
def test_a_bad_question_gets_a_clear_error(page, question, top, code, words):
    with pytest.raises(SkimlightError, match=words) as refusal:
        ask(page, question, top=top)
    assert refusal.value.code == code


def test_bm25_agrees_with_its_formula():
    counts, columns = np.random.default_rng(0).poisson(0.7, (9, 6)), [1, 2, 5]

    def gain(row, column):
        holders = np.count_nonzero(counts[:, column])
        idf = math.log(1 + (len(counts) - holders + 0.5) / (holders + 0.5))
        length = 1 - shortlist._B + shortlist._B * row.sum() / counts.sum(axis=1).mean()
        return idf * row[column] * (shortlist._K1 + 1) / (row[column] + shortlist._K1 * length)

    slow = [sum(gain(row, column) for column in columns) for row in counts]
    assert shortlist.bm25(csc_array(counts), columns) == pytest.approx(slow)


def test_likeness_agrees_with_a_loop_over_word_vectors(page):
    passages, query = passages_of(analyse(page, ENGLISH)), shortlist.query_of("stony hills", ENGLISH)
    analysis, weights = passages.analysis, np.linalg.norm(query.vectors, axis=1)
    slow = []
    for first, last in zip(passages.first, passages.last, strict=True):
        words = analysis.tokens.word[(analysis.sentence >= first) & (analysis.sentence <= last)]
        cosines = unit(analysis.word_vectors[words]) @ unit(query.vectors).T
        slow.append(np.average(cosines.max(axis=0, initial=0), weights=weights))
    assert shortlist.likeness(passages, query) == pytest.approx(slow, abs=1e-5)
