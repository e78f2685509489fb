"""Each language, through the public functions and with no index. The texts say the same thing."""

import subprocess
import sys
import unicodedata

import pytest

from skimlight import find_terms, make_index, summarise_sections
from skimlight.document import Document, Section
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.languages.registry import NAMES, language_of
from skimlight.web.app import create_app

# The subject, and two paragraphs.
TEXTS = {
    "de": (
        "Gletscher",
        "Ein Gletscher ist eine Eismasse, die langsam zu Tal fließt. Die Gletscher der Alpen schrumpfen.",
        "Das Eis trägt Steine mit sich. Der Wall, den ein Gletscher ablagert, wird Moräne genannt.",
    ),
    "fr": (
        "glacier",
        "Un glacier est une masse de glace qui descend lentement. Les glaciers des Alpes reculent.",
        "La glace emporte des pierres. L’amas que dépose un glacier est appelé moraine.",
    ),
    "es": (
        "glaciar",
        "Un glaciar es una masa de hielo que baja lentamente. Los glaciares de los Alpes retroceden.",
        "El hielo arrastra piedras. El montón que deposita un glaciar se llama morrena.",
    ),
    "pt": (
        "geleira",
        "Uma geleira é uma massa de gelo que desce lentamente. As geleiras dos Alpes estão a recuar.",
        "O gelo arrasta pedras. O monte que uma geleira deposita é chamado morena.",
    ),
    "it": (
        "ghiacciaio",
        "Un ghiacciaio è una massa di neve che scende lentamente. I ghiacciai delle Alpi si ritirano.",
        "La neve trascina le pietre. Il cumulo che un ghiacciaio deposita è detto morena.",
    ),
    "nl": (
        "gletsjer",
        "Een gletsjer is een ijsmassa die langzaam omlaag stroomt. De gletsjers van de Alpen krimpen.",
        "Het ijs voert stenen mee. De wal die een gletsjer achterlaat, wordt een morene genoemd.",
    ),
    "pl": (
        "lodowiec",
        "Lodowiec to masa lodu, która powoli spływa w dół. Lodowce w Alpach są coraz mniejsze.",
        "Lód niesie ze sobą kamienie. Wał, który zostaje po lodowcu, nazywamy moreną.",
    ),
    "ru": (
        "ледник",
        "Ледник — это масса льда, которая медленно движется вниз. В Альпах ледники отступают.",
        "Лёд несёт с собой камни. Вал, который остаётся после ледника, называют мореной.",
    ),
    "zh": (
        "冰川",
        "冰川是缓慢向下移动的巨大冰体。阿尔卑斯山的冰川正在缩小。",
        "冰会带走石块。冰川留下的石堆称为冰碛。",
    ),
    "ja": (
        "氷河",
        "氷河とは、ゆっくりと流れ下る氷の塊である。アルプスの氷河は縮んでいる。",
        "氷は石を運ぶ。氷河が残した石の丘をモレーンと呼ぶ。",
    ),
}
each_language = pytest.mark.parametrize("code", TEXTS)


def page(*paragraphs, language=""):
    return Document((Section(paragraphs),), language=language)


def terms_of(document, **options):
    return find_terms(document, top=100, knowledge=KnowledgeBase(), **options)


@each_language
def test_the_subject_is_one_term_in_all_its_forms(code):
    subject, *paragraphs = TEXTS[code]
    found = terms_of(page(*paragraphs))
    assert found.language == code
    assert (language_of(code).normal_form(subject), 3) in [(t.key, len(t.spans)) for t in found.terms]


@each_language
def test_a_highlight_that_is_used_once_can_come_with_its_sentence(code):
    document = page(*TEXTS[code][1:])
    found = terms_of(document)
    once = {term.key for term in found.terms if len(term.spans) == 1}
    marks = [mark for mark in found.highlights if mark.key in once and mark.sentence]
    assert marks and all(mark.text in document.text_at(mark.sentence) for mark in marks)


@each_language
def test_sections_and_a_book_index_are_in_the_language(code):
    subject, *paragraphs = TEXTS[code]
    document = page(*paragraphs)
    found = summarise_sections(document, knowledge=KnowledgeBase())
    assert found.language == code
    assert found.sections[0].phrases and found.sections[0].sentence
    entries = make_index(document, entries=100, knowledge=KnowledgeBase()).entries
    assert language_of(code).phrase_key(subject) in [language_of(code).phrase_key(e.text) for e in entries]


@each_language
@pytest.mark.parametrize("method", ["cti", "cti+"])
def test_the_papers_formulas_rank_it_too(code, method):
    subject, *paragraphs = TEXTS[code]
    terms = terms_of(page(*paragraphs), method=method).terms
    assert language_of(code).normal_form(subject) in [term.key for term in terms]


@each_language
def test_spans_are_exact_after_an_emoji_and_with_accents_drawn_apart(code):
    document = page(*(f"🏔️ {unicodedata.normalize('NFD', text)}" for text in TEXTS[code][1:]))
    found = terms_of(document)
    assert found.language == code and max(len(term.spans) for term in found.terms) == 3
    assert all(document.text_at(mark.span) == mark.text for mark in found.highlights)


@each_language
@pytest.mark.parametrize("declared", ["en", "sv", "de-AT", "no such language"])
def test_the_text_outweighs_what_the_page_declares(code, declared):
    assert terms_of(page(*TEXTS[code][1:], language=declared)).language == code


def test_what_the_page_declares_decides_when_the_text_cannot():
    assert [terms_of(page("Energia solar", language=code)).language for code in ("pt-BR", "")] == ["pt", "en"]


@pytest.mark.parametrize("code", ["de", "fr", "ru", "zh"])
def test_an_english_quotation_yields_no_terms(code):
    quoted = "“the heavy snowfall of the winter is what feeds the mountain with ice”"
    *_, first, second = TEXTS[code]
    found = terms_of(page(first, f"{second} {quoted} {first}"))
    assert found.language == code
    assert not [term.text for term in found.terms if term.text in quoted]


@pytest.mark.parametrize(("main", "other"), [("de", "fr"), ("fr", "ru"), ("zh", "pl"), ("ja", "es")])
def test_a_page_in_two_languages_says_which_it_skipped(main, other):
    found = terms_of(page(*TEXTS[other][1:], *TEXTS[main][1:] * 8))
    assert (found.language, found.notices[0].code) == (main, "skipped-language")
    assert f"paragraphs in {NAMES[other]}" in found.notices[0].message


def test_one_foreign_line_on_a_long_page_needs_no_notice():
    found = terms_of(page(*TEXTS["de"][1:] * 20, TEXTS["fr"][1]))
    assert "skipped-language" not in [notice.code for notice in found.notices]


def test_a_french_quotation_in_an_english_sentence_yields_no_terms():
    text = (
        "The guide, who had crossed the glacier that morning, wrote of it: “la montagne est une école "
        "de patience pour les voyageurs”. His notes on the glacier are in the museum."
    )
    terms = [term.text for term in terms_of(page(text)).terms]
    assert "glacier" in terms
    assert not [term for term in terms if {"montagne", "école", "patience", "voyageurs"} & set(term.split())]


def test_a_term_is_shown_in_the_nominative_if_the_page_has_it():
    text = "Мы говорили о нейронных сетях. В нейронных сетях много слоёв. Нейронная сеть учится."
    assert "Нейронная сеть" in [term.text for term in terms_of(page(text)).terms]


def test_an_umlaut_plural_joins_its_singular():
    found = terms_of(page("Der Fluss ist lang, und viele Flüsse münden in den Fluss."))
    assert [len(term.spans) for term in found.terms if term.text.startswith("Fl")] == [3]


@each_language
def test_odd_characters_do_no_harm(code):
    odd = "\ud800 \u0301\u200b\u00ad ゙ ・ ＝ ℃ ½ ﬁ 𠮷 ’ ' - . ( » " + "и" * 300 + " " + "氷" * 500
    assert terms_of(page(*TEXTS[code][1:] * 9, f"{TEXTS[code][1]} {odd} {TEXTS[code][2]}")).language == code


def test_english_loads_no_other_language_and_no_identifier():
    script = (
        "import sys, skimlight; skimlight.find_terms('A glacier is a mass of ice that moves.');"
        "print(list({'py3langid', 'rjieba', 'skimlight.languages.multilingual'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_another_language_needs_only_a_stemmer_a_stop_list_and_its_name(tmp_path, monkeypatch):
    stop_list = "en ett är av och som den det de i på med för att när har"
    (tmp_path / "sv.toml").write_text(f'stemmer = "swedish"\n[words]\nother = "{stop_list}"', "utf-8")
    monkeypatch.setattr("skimlight.languages.multilingual.config.FOLDER", tmp_path)
    monkeypatch.setitem(NAMES, "sv", "Swedish")
    client = create_app(KnowledgeProvider(KnowledgeBase())).test_client()
    text = "En glaciär är en massa av is som rör sig. När glaciären smälter blir det grus. Glaciärer krymper."
    found = client.post("/v1/terms", json={"paragraphs": [text]}).json
    assert found["language"] == "sv"
    assert ("glaciär", 3) in [(term["key"], len(term["spans"])) for term in found["terms"]]
    assert client.get("/v1/status").status_code == 200
