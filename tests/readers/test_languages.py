"""Files in other languages, two of which put no spaces between their words."""

import pytest

from scripts.harness.sample_files import headings, paragraphs
from scripts.harness.support import FIXTURES
from skimlight.readers.markdown import read_markdown
from skimlight.readers.plain_text import read_plain_text
from skimlight.readers.section_names import numbered_depth
from skimlight.readers.web_page import read_web_page
from tests.readers import unspaced_paper as paper
from tests.readers.test_pdf import read

READERS = {"text": read_plain_text, "markdown": read_markdown, "html": read_web_page}
CITATIONS = ["Weber, A.: Gezeiten. Kiel, 1987.", "Lind, B.: Ebbe und Flut. Meereskunde 12, 2003, S. 4–19."]
TIDES = "Die Gezeiten sind das Steigen und Fallen des Meeres, das der Mond und die Sonne hervorrufen."
HISTORY = (
    "Um 1850 begannen die Dichter der Küste über das Meer zu schreiben und fanden damit auch im Inland viele "
    "Leser. Ihre Erzählungen handeln von Deichen und Sturmfluten und von den Menschen hinter den Deichen. "
    "Bis 1900 war daraus eine eigene Gattung geworden und jede Zeitung druckte solche Geschichten ab."
)


def wrapped(text, length=19):
    return "\n".join(text[start : start + length] for start in range(0, len(text), length))


def as_text(text, form):
    blocks = [text.title]
    for heading, body in text.sections.items():
        blocks += [f"## {heading}" if form == "markdown" else heading, *map(wrapped, body)]
    return "\n\n".join(blocks).replace(text.title, f"# {text.title}" if form == "markdown" else text.title, 1)


@pytest.mark.parametrize("code", paper.TEXTS)
@pytest.mark.parametrize("form", ["text", "markdown", "html", "pdf"])
def test_wrapped_lines_join_with_no_space_and_the_references_go(code, form):
    text = paper.TEXTS[code]
    if form == "pdf":
        document = read((FIXTURES / "readers" / f"chromium-{code}.pdf").read_bytes())
    else:
        source = paper.as_html(code, wrapped) if form == "html" else as_text(text, form)
        document = READERS[form](source.encode())
    assert document.title == text.title
    assert [heading for _, heading in headings(document)] == list(text.sections)
    assert paragraphs(document) == [words for body in list(text.sections.values())[:-1] for words in body]


@pytest.mark.parametrize(
    "heading",
    [
        *(
            "Literaturverzeichnis",
            "7 Literatur",
            "Références bibliographiques",
            "Bibliografía",
            "Referências",
        ),
        *("Riferimenti bibliografici", "Literatuurlijst", "Piśmiennictwo", "Список литературы", "參考文獻"),
    ],
)
def test_a_list_of_references_keeps_only_its_heading(heading):
    document = read_markdown("\n\n".join([TIDES, f"## {heading}", *CITATIONS]).encode())
    assert (paragraphs(document), document.sections[-1].heading) == ([TIDES], heading)


def test_a_chapter_on_literature_is_no_list_of_references():
    assert paragraphs(read_markdown(f"{TIDES}\n\n## Literatur\n\n{HISTORY}".encode())) == [TIDES, HISTORY]


@pytest.mark.parametrize(
    ("heading", "depth"),
    [
        *((name, 1) for name in ("Kapitel 3", "Erstes Kapitel", "Chapitre IV : Les marées", "Capítulo 2")),
        *((name, 1) for name in ("Hoofdstuk 9", "Rozdział 1. Morze", "ГЛАВА ПЕРВАЯ", "第十二章　潮汐")),
        *((name, 0) for name in ("Teil II", "Часть 1", "第2部")),
        ("第三节 大潮", 2),
        *((name, None) for name in ("Kapitel 3 zeigt den Mond", "第3章では月を扱う", "第一部电影")),
    ],
)
def test_a_chapter_is_known_by_its_word(heading, depth):
    assert numbered_depth(heading) == depth


def test_an_abstract_that_runs_into_its_text_keeps_its_own_name():
    document = read_markdown(f"Résumé : {TIDES}\n\n## Introduction\n\n{HISTORY}".encode())
    abstract = document.sections[1]
    assert (abstract.heading, abstract.kind, abstract.paragraphs) == ("Résumé", "abstract", (TIDES,))


def test_a_saved_wikipedia_page_loses_its_hatnotes_and_its_appendices():
    body = f"""<div class="bandeau-container">{HISTORY}</div><p>{TIDES}</p>
        <h2>Geschichte</h2><p class="hauptartikel">Hauptartikel: Gezeitenforschung</p><p>{HISTORY}</p>
        <h2>Siehe auch</h2><p>{TIDES}</p><h2>Weblinks</h2><ul><li>{TIDES}</ul>"""
    page = f'<html lang="de"><meta charset="utf-8"><div id="mw-content-text">{body}</div>'
    assert paragraphs(read_web_page(page.encode())) == [TIDES, HISTORY]


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("Het grond-\nen oppervlaktewater van een polder.", "grond- en oppervlaktewater"),
        ("Het duurt een twee-\ntot drietal dagen.", "twee- tot drietal"),
        ("Het is een au-\nto van mij.", "auto van"),
        ("Die Frau-\nen sind mit der Bahn da.", "Frauen sind"),
        ("Das ist der Ein-\nbzw. Ausgang.", "Ein- bzw. Ausgang"),
        ("Das ist zwei-\nbis dreimal nötig.", "zwei- bis dreimal"),
        ("Les soins pré-\net postnatals dans une ville.", "pré- et postnatals"),
        ("El pun-\nto de los cuidados pre-\ny posoperatorios.", "punto de los cuidados pre- y pos"),
        ("To jest dom dwu-\nlub trzypiętrowy.", "dwu- lub trzy"),
        ("Le cure pre-\ne postoperatorie che sono utili.", "pre- e post"),
        ("The ship was tak-\nen in-\nto the bay.", "taken into the"),
        ("Leva um guarda-\n-chuva e diz-\n-lhe adeus.", "guarda-chuva e diz-lhe"),
        ("El eje franco-\n-alemán.", "franco-alemán"),
    ],
)
def test_a_suspended_hyphen_stays_and_a_repeated_one_is_single(broken, mended):
    assert mended in paragraphs(read_plain_text(broken.encode()))[0]


TEA = "清明前后，山上的茶树冒出了新芽。采茶的人天不亮就背着竹篓上山。"


@pytest.mark.parametrize(
    "line",
    [
        *(
            "第一千零二章　你是谁？",
            "第12章：炒青",
            "第三章炒青",
            "【第贰回 下山】",
            "卷三 出山",
            "楔子",
            "第五話　港",
        ),
        "第五回 采新茶众人上山，遇大雨师徒避棚",
    ],
)
def test_a_chinese_chapter_needs_no_blank_line_around_it(line):
    document = read_plain_text(f"{TEA}\n{line}\n{TEA}\n第三章写的是炒茶。\n第二回上山，下雨了。".encode())
    assert headings(document) == [(2, " ".join(line.split()))]


def test_aozora_bunkos_marks_go_and_its_headings_and_rare_characters_stay():
    rule = "-" * 55
    text = f"""港の話\n\n{rule}\n【テキスト中に現れる記号について】\n\n《》：ルビ\n{rule}\n
［＃５字下げ］一　朝［＃「一　朝」は中見出し］
　古い｜洋灯《ランプ》の下で※［＃「魚＋花」、第4水準2-93-44］《ほっけ》を焼く。
　森※［＃「區＋鳥」、第3水準1-94-69］外を読み、※［＃「口＋世」、U+546D、12-3］と書く。
\n底本：「港の話」海の社\n"""
    document = read_plain_text(text.encode())
    assert (document.title, headings(document)) == ("港の話", [(2, "一 朝")])
    assert paragraphs(document) == ["古い洋灯の下で𩸽を焼く。", "森鷗外を読み、呭と書く。"]


@pytest.mark.parametrize("text", ["他读了《茶经》，又读了《本草纲目》。", "彼は名画《モナリザ》を見た。"])
def test_a_title_in_double_brackets_is_no_ruby(text):
    assert paragraphs(read_plain_text(text.encode())) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "これは**「潮汐」**と呼ばれ、*（月の）*力で起こる。",
        "**潮汐(tide)**是涨落，**注意：**它~~“不”~~会停。",
        "**조석(tide)**은 바다의 움직임이다.",
        "用**`tide()`**计算，见**[潮汐表](https://x.test)**一节。",
    ],
)
def test_emphasis_beside_punctuation_leaves_no_marks(text):
    plain = text.replace("(https://x.test)", "").translate(dict.fromkeys(map(ord, "*~`[]")))
    assert paragraphs(read_markdown(text.encode())) == [plain]
