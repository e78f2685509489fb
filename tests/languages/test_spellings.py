"""Japanese writes many loanwords with or without a long-vowel mark. Their stored keys differ."""

import pytest

from skimlight import find_terms, look_up
from skimlight.knowledge.base import KnowledgeBase
from tests.indexes.dumps import build, json_lines


def term_of(wanted, *spellings):
    text = "".join(f"{spelling}は多くの会社で使われている。" for spelling in spellings)
    terms = find_terms(text, top=50, knowledge=KnowledgeBase()).terms
    [term] = [term for term in terms if term.text in wanted]
    return term


@pytest.mark.parametrize(
    "forms",
    [("サーバー", "サーバ"), ("ユーザー管理", "ユーザ管理"), ("インターフェース", "インタフェース")],
    ids=range(3),
)
def test_both_spellings_are_one_term(forms):
    assert len(term_of(forms, *forms, *forms).spans) == 4


def test_a_mark_that_makes_another_word_is_kept():
    assert len(term_of(["ビール"], "ビール", "ビル", "ビール").spans) == 2


def test_a_term_known_in_one_spelling_is_known_on_a_page_with_the_other():
    long, short = (term_of([form], form, form) for form in ("サーバー", "サーバ"))
    assert (long.key, long.other_keys) == ("サ ー バ ー", (short.key,))


@pytest.mark.parametrize(("title", "asked"), [("サーバー", "サーバ"), ("サーバ", "サーバー")], ids=range(2))
def test_lookup_finds_the_other_spelling(tmp_path, title, asked):
    build(tmp_path, json_lines({title: f"{title}は、要求に応える計算機である。"}), language="ja")
    assert look_up(asked, language="ja").results[0].title == title
