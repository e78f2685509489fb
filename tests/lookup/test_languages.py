"""Lookup in other languages."""

import json

import pytest
from click.testing import CliRunner

from scripts.harness.wiki import article
from scripts.harness.wordnet import store_dictionary
from skimlight import explain_term, look_up, suggest_titles
from skimlight.cli.root import skimlight
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.languages.registry import language_of
from skimlight.lookup.summary import LONGEST_SUMMARY, is_list_of_senses, summary_of
from skimlight.web.app import create_app
from tests.accuracy.encyclopedias import encyclopedia


@pytest.mark.parametrize("route", ["lookup", "suggest", "explain"])
def test_an_unknown_language_is_refused_with_the_known_ones(route):
    client = create_app(KnowledgeProvider(KnowledgeBase())).test_client()
    answers = {
        code: client.post(f"/v1/{route}", json={"term": "Bank", "prefix": "Ba", "language": code})
        for code in ("de", "pt-BR", "klingon")
    }
    assert [answer.status_code for answer in answers.values()] == [200, 200, 400]
    assert "language must be one of: en, de, fr" in answers["klingon"].text


def test_titles_are_suggested_from_the_languages_index(tmp_path_factory):
    assert suggest_titles("Glet", language="de", knowledge=encyclopedia("de", tmp_path_factory)) == (
        "Gletscher",
    )


@pytest.mark.parametrize(
    ("code", "term", "title"),
    [
        ("de", "Gletschern", "Gletscher"),
        ("fr", "d’oxygène", "Oxygène"),
        ("pl", "lodowca", "Lodowiec"),
        ("ru", "морены", "Морена"),
        ("zh", "「冰川」", "冰川"),
        ("ja", "氷河", "氷河"),
    ],
)
def test_an_inflected_or_quoted_term_finds_its_article(tmp_path_factory, code, term, title):
    first = look_up(term, language=code, knowledge=encyclopedia(code, tmp_path_factory)).results[0]
    assert (first.title, first.match) == (title, "exact")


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
        ("pt", "Rui Sá (Braga, — Faro, ) foi um poeta.", "Rui Sá foi um poeta."),
        ("pt", "Rui Sá (Braga, 1944 -) é um poeta.", "Rui Sá (Braga, 1944 -) é um poeta."),
        ("de", "Die Bahn (Ulm – Aalen) ist eingleisig.", "Die Bahn (Ulm – Aalen) ist eingleisig."),
        ("de", "Der Firn [] ist alter Schnee.", "Der Firn ist alter Schnee."),
        ("de", "Der Firn [fɪʁn] ist alter Schnee.", "Der Firn ist alter Schnee."),
        ("de", "Das Intervall [ 0, 1 ] ist kompakt.", "Das Intervall [ 0, 1 ] ist kompakt."),
        ("pl", "Firn – stary śnieg[potrzebny przypis].", "Firn – stary śnieg."),
        ("zh", "冰川是-{zh-tw:冰河;zh-cn:冰体}-。", "冰川是冰体。"),
        ("zh", "-{H|zh-cn:冰川;zh-tw:冰河;}-冰川是-{冰}-。", "冰川是冰。"),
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


@pytest.mark.parametrize(("context", "word"), [("这是激光。", "打印机"), ("這是激光。", "印表機")])
def test_a_chinese_summary_takes_the_pages_script(tmp_path_factory, context, word):
    found = look_up("激光", context=context, language="zh", knowledge=encyclopedia("zh", tmp_path_factory))
    assert found.results[0].summary == f"激光是一束光，用在{word}里。"


@pytest.mark.parametrize(
    ("code", "title", "lines", "expected"),
    [
        ("de", "Golf", ["Golf (von ital. golfo) steht für:"], True),
        ("de", "Zug", ["Zug (Bahn), ein Verband von Wagen", "Zug (Spiel), die Aktion eines Spielers"], True),
        ("de", "Zug", ["Zug, auch Tsug, ist eine Stadt.", "Zug liegt am See."], False),
        ("de", "Meier", ["Meier ist ein deutscher Familienname."], True),
        ("ru", "Ключ", ["Ключ — инструмент для замков.", "Ключ — родник."], True),
        ("ru", "Ключ", ["Ключ — инструмент для замков."], False),
    ],
)
def test_a_stored_list_of_senses_is_recognised(code, title, lines, expected):
    assert is_list_of_senses(article(title, *lines), language_of(code)) == expected


def test_a_summary_does_not_end_at_an_abbreviation_in_the_name():
    lead = "Jan Nowak, ps. Sokół – polski geolog, " + "badacz lodowców, " * 30 + "pisarz."
    assert "polski geolog" in summary_of(article("Jan Nowak", lead), language_of("pl"))


def test_a_summary_without_spaces_takes_no_more_room():
    summary = summary_of(article("冰川", "冰川 是" + "很大的冰" * 100 + "。"), language_of("zh"))
    assert len(summary) == LONGEST_SUMMARY // 2
