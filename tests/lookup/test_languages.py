"""Lookup in other languages."""

import json

import pytest
from click.testing import CliRunner

from harness.wiki import article
from harness.wordnet import store_dictionary
from skimlight import explain_term, look_up, suggest_titles
from skimlight.cli.root import skimlight
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.languages.registry import language_of
from skimlight.lookup.summary import LONGEST_SUMMARY, summary_of
from skimlight.web.app import create_app


@pytest.mark.parametrize("route", ["lookup", "suggest", "explain"])
def test_an_unknown_language_is_refused_with_the_known_ones(route):
    client = create_app(KnowledgeProvider(KnowledgeBase())).test_client()
    answers = {
        code: client.post(f"/v1/{route}", json={"term": "Bank", "prefix": "Ba", "language": code})
        for code in ("de", "pt-BR", "klingon")
    }
    assert [answer.status_code for answer in answers.values()] == [200, 200, 400]
    assert "language must be one of: en, de, fr" in answers["klingon"].text


def test_a_foreign_word_gets_no_english_senses():
    store_dictionary()
    assert look_up("Bank", knowledge=KnowledgeBase()).dictionary
    printed = (
        CliRunner().invoke(skimlight, ["lookup", "Bank", "--language", "de", "--json", "--local"]).stdout
    )
    assert json.loads(printed)["dictionary"] == []


def test_the_english_index_says_nothing_of_another_language(index):
    assert look_up("glacier", knowledge=index).results
    assert not look_up("glacier", language="fr", knowledge=index).results
    assert not suggest_titles("glac", language="fr", knowledge=index)
    assert not explain_term("glacier", language="fr", knowledge=index).passages


@pytest.mark.parametrize(
    ("code", "lead", "summary"),
    [
        (
            "ja",
            "氷河（ひょうが、英: glacier）は、氷の塊である。谷を削る。",
            "氷河は、氷の塊である。谷を削る。",
        ),
        ("zh", "李白（701年—762年）是唐朝诗人。", "李白（701年—762年）是唐朝诗人。"),
        (
            "ru",
            "Иван Петров (нем. Iwan; 3 мая 1801 — 1870) — геолог.",
            "Иван Петров (3 мая 1801 — 1870) — геолог.",
        ),
    ],
)
def test_a_summary_keeps_dates_and_drops_readings(code, lead, summary):
    assert summary_of(article("Title", lead), language_of(code)) == summary


def test_a_summary_without_spaces_takes_no_more_room():
    summary = summary_of(article("冰川", "冰川 是" + "很大的冰" * 100 + "。"), language_of("zh"))
    assert len(summary) == LONGEST_SUMMARY // 2
