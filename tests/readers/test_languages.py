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
