import subprocess
import sys

from scripts.harness.sample_files import page_of, pdf_of, read, text_at
from skimlight.book.references import Places
from skimlight.document import PageStart, Span
from skimlight.document.json_form import document_json, parse_document

TEXTS = [
    "A preface says why the peat bog matters.",
    "Thanks go to the wardens of the peat bog.",
    "Moss grows slowly on a peat bog.",
    "Ditches will soon drain any peat bog.",
]
PAGES = [text_at(60, 700 - 30 * place, text) for place, text in enumerate(TEXTS)]
BOOK = pdf_of(*PAGES, catalog="/PageLabels << /Nums [0 << /S /r >> 2 << /S /D /St 17 >>] >>")


def test_pages_keep_their_numbers_and_gain_the_files_labels():
    document = read(BOOK)
    assert [(page.number, page.label) for page in document.pages] == [
        (1, "i"),
        (2, "ii"),
        (3, "17"),
        (4, "18"),
    ]
    assert parse_document(document_json(document)) == document


def test_a_label_that_is_only_the_number_is_not_given():
    document = read(pdf_of(*PAGES, catalog="/PageLabels << /Nums [0 << /S /D >>] >>"))
    assert document.pages[0] == PageStart(1, 0, 0, 0)
    assert document_json(document)["pages"][0] == {"number": 1, "section": 0, "paragraph": 0, "start": 0}


def test_an_index_and_the_table_of_terms_show_labels(tmp_path):
    spans = tuple(Span(0, page.paragraph, page.start, page.start + 1) for page in read(BOOK).pages)
    assert [reference.label for reference in Places(read(BOOK)).references(spans)] == ["i–ii", "17–18"]
    (tmp_path / "a.pdf").write_bytes(BOOK)
    command = [sys.executable, "-m", "skimlight", "terms", "--offline", tmp_path / "a.pdf"]
    assert "i-ii, 17-18" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_last_page_counts_though_it_has_no_text():
    document = read(pdf_of(*PAGES, "", ""))
    assert (document.pages[-1].number, page_of(document, "Ditches")) == (6, 4)
