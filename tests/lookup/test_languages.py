"""Lookup in other languages."""

import json
from functools import cache

import pytest
from click.testing import CliRunner

from scripts.harness.wiki import article
from scripts.harness.wordnet import store_dictionary
from skimlight import explain_term, look_up, suggest_titles
from skimlight.cli.root import skimlight
from skimlight.indexes.writer import write_index
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.local import LocalIndex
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


WIKIS = {
    "de": {
        "Gletscher": "Ein Gletscher ist eine Masse aus Eis, die langsam ins Tal fließt.",
        "Bank (Geldinstitut)": "Eine Bank ist ein Unternehmen, das Kredite gegen Zinsen vergibt.",
        "Bank (Möbel)": "Eine Bank ist ein Sitzmöbel aus Holz, das oft im Park oder Garten steht.",
        "Ernte (Film)": "Ernte ist ein deutscher Spielfilm von 1967. Regie führte ein Wiener.",
    },
    "pt": {
        "História da África": "A história da África começa com os primeiros povos do continente.",
        "Ana Reis": "Ana Reis (Lisboa, 3 de maio de 1901 — Porto, 1970) foi uma pintora. Viveu em Lisboa.",
        "Rui Sá": "Rui Sá (Braga, — Faro, ) foi um poeta. Viveu e escreveu em Braga.",
        "Governo de Angola": "Angola é uma república, e o seu presidente nomeia os ministros.",
    },
    "pl": {"Lodowiec": "Lodowiec – wolno płynąca masa lodu, która powstaje ze śniegu w górach."},
    "ru": {"Морена": "Морена — гряда из обломков горных пород, которую оставляет ледник."},
    "zh": {"冰川": "冰川是在高山上由积雪形成并缓慢移动的巨大冰体。冰川侵蚀山谷。"},
    "ja": {"氷河": "氷河（ひょうが）は、山の雪が固まって流れる氷の塊である。氷河は谷を削る。"},
}


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    @cache
    def of(code):
        folder = tmp_path_factory.mktemp(code)
        write_index([article(*pair) for pair in WIKIS[code].items()], folder, code, language_of(code))
        return LocalIndex(folder)

    return of


@pytest.mark.parametrize(
    ("code", "term", "context", "title"),
    [
        (
            "de",
            "Gletschern",
            "Das Eis in den Gletschern schmilzt, und das Wasser fließt ins Tal.",
            "Gletscher",
        ),
        ("de", "Banken", "Die Banken verlangen für Kredite hohe Zinsen.", "Bank (Geldinstitut)"),
        ("de", "Bank", "Im Park steht eine Bank aus Holz.", "Bank (Möbel)"),
        ("de", "Ernte", "Nach der Ernte lagern die Bauern den Weizen in der Scheune.", None),
        ("pt", "África", "Os povos da África vivem num grande continente.", None),
        ("pt", "Lisboa", "A pintora viveu em Lisboa.", None),
        ("pt", "Braga", "O poeta viveu e escreveu em Braga.", None),
        ("pt", "Angola", "O presidente de Angola recebeu os ministros da república.", None),
        ("pl", "lodowca", "Z czoła lodowca odrywają się bryły lodu i śniegu.", "Lodowiec"),
        ("ru", "морены", "Ледник отступил, и от морены остались обломки пород.", "Морена"),
        ("zh", "「冰川」", "高山上的冰川正在融化，积雪也在减少。", "冰川"),
        ("ja", "氷河", "山の氷河が溶けて、谷に水が流れる。", "氷河"),
    ],
)
def test_a_card_is_right_or_silent(wiki, code, term, context, title):
    results = look_up(term, context=context, language=code, knowledge=wiki(code)).results
    assert next((result.title for result in results if result.fits), None) == title


def test_titles_are_suggested_from_the_languages_index(wiki):
    assert suggest_titles("Glet", language="de", knowledge=wiki("de")) == ("Gletscher",)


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


def test_a_summary_does_not_end_at_an_abbreviation_in_the_name():
    lead = "Jan Nowak, ps. Sokół – polski geolog, " + "badacz lodowców, " * 30 + "pisarz."
    assert "polski geolog" in summary_of(article("Jan Nowak", lead), language_of("pl"))


def test_a_summary_without_spaces_takes_no_more_room():
    summary = summary_of(article("冰川", "冰川 是" + "很大的冰" * 100 + "。"), language_of("zh"))
    assert len(summary) == LONGEST_SUMMARY // 2
