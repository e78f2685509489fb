import io
import lzma
import sys

import psutil
import pytest

import skimlight
from scripts.harness.sample_files import deflated_spaces, epub_of, paragraphs, pdf_of, read, text_at, zip_of
from skimlight.document import limits
from skimlight.errors import SkimlightError
from skimlight.readers import isolation
from skimlight.readers.files import read_documents
from tests.readers.producers import FOLDER

PDF = pdf_of(text_at(60, 700, "The tide is out."))
PICTURE = "600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI\n"
LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >>"
BAD = {
    "nothing.txt": (b"", "empty"),
    "blank.md": (b"\xef\xbb\xbf \r\n", "empty"),
    "script.html": (b"<script>show()</script>", "empty"),
    "blank.pdf": (pdf_of(""), "empty"),
    "scan.pdf": (pdf_of(text_at(300, 20, "1") + PICTURE, PICTURE), "scanned"),
    "outlined.pdf": (pdf_of("10 10 50 50 re f"), "scanned"),
    "locked.pdf": (pdf_of(text_at(60, 700, "Secret."), trailer=LOCK), "encrypted"),
    "cut.pdf": ((FOLDER / "latex.pdf").read_bytes()[:5000], "damaged"),
    "not.pdf": (b"Access denied", "damaged"),
    "cut.epub": (epub_of(["<p>Text.</p>"])[:300], "damaged"),
    "cut.jsonl.xz": (lzma.compress(b'{"paragraphs": ["Text."]}')[:-20], "damaged"),
    "essay.docx": (zip_of({"word/document.xml": "<a/>"}), "unsupported-format"),
    "photo.txt": (b"\x89PNG\r\n\x1a\n", "unsupported-format"),
    "program": (bytes(range(256)) * 4, "unsupported-format"),
    "two.jsonl": (b'{"paragraphs": []}\n' * 2, "many-documents"),
    "deep.json": (b'{"a":' * 100_000, "bad-request"),
    "deep.html": (b"<div>" * 5000 + b"Text.", "too-large"),
}


def refusal(content, name="sample"):
    with pytest.raises(SkimlightError) as caught:
        read(content, name)
    return caught.value


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_its_cause(name):
    content, code = BAD[name]
    assert refusal(content, name).code == code


def test_read_file(tmp_path):
    (tmp_path / "é b.PDF").write_bytes(PDF)
    assert paragraphs(skimlight.read_file(tmp_path / "é b.PDF")) == ["The tide is out."]
    for path, cause in ((tmp_path / "gone.pdf", "no such file"), (tmp_path, "folder")):
        with pytest.raises(SkimlightError, match=cause):
            skimlight.read_file(path)


def test_an_xz_bomb_is_refused_before_it_is_unpacked():
    bomb = lzma.compress(b"a" * 2**20, preset=0) * 10_000
    assert refusal(bomb, "a.txt.xz").code == "too-large"
    assert "unpacks to over" in refusal(bomb, "a.jsonl.xz").message


def test_an_epub_bomb_is_refused():
    assert "Unpacked" in refusal(epub_of(["a" * (limits.MAX_TEXT_BYTES + 1)])).message


def test_an_epub_that_lacks_a_page_opens_but_not_one_that_lacks_most():
    def book(*names):
        items = "".join(f'<item id="{name}" href="{name}.html"/><itemref idref="{name}"/>' for name in names)
        pages = {f"OPS/{name}.html": f"<p>Chapter {name} begins.</p>" for name in "ab"}
        return epub_of([], extra={"OPS/book.opf": f'<package>{items}<itemref idref="x"/></package>', **pages})

    assert paragraphs(read(book("cover", "a", "b"))) == ["Chapter a begins.", "Chapter b begins."]
    assert refusal(book("a", "c", "d")).code == "damaged"


def test_entities_in_an_epub_are_not_expanded(tmp_path):
    (tmp_path / "private").write_text("private words")
    package = (
        f'<!DOCTYPE package [<!ENTITY file SYSTEM "{(tmp_path / "private").as_uri()}">]>'
        '<package><title>A&file;</title><item id="c" href="c.html"/><itemref idref="c"/></package>'
    )
    document = read(epub_of([], extra={"OPS/book.opf": package, "OPS/c.html": "<p>Text."}))
    assert (document.title, paragraphs(document)) == ("A", ["Text."])


def test_a_pdf_bomb_is_stopped_at_the_memory_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_READING_BYTES", 150 * 2**20)
    assert "150 MB of memory" in refusal(pdf_of(deflated_spaces(900))).message


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("import os; os._exit(139)", "crashed"),
        ("while True: pass", "no progress"),
        ("import time; time.sleep(60)", "did not finish"),
    ],
)
def test_a_reader_that_crashes_or_hangs_is_survived_and_leaves_no_process(monkeypatch, fault, message):
    before = set(psutil.Process().children())
    with monkeypatch.context() as patch:
        patch.setattr(isolation, "WORKER", (sys.executable, "-c", fault))
        patch.setattr(limits, "MAX_STALL_SECONDS", 0.3 if "while" in fault else 30)
        patch.setattr(limits, "MAX_WAITING_SECONDS", 0.3 if "sleep" in fault else 60)
        assert message in refusal(PDF + b" " * 2**20).message
    assert set(psutil.Process().children()) <= before
    assert paragraphs(read(PDF)) == ["The tide is out."]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_one_endless_word_is_read_whole(name):
    assert paragraphs(read("a" * 1_000_000, name)) == ["a" * 1_000_000]


def test_a_line_that_is_too_long_is_skipped_and_the_next_is_read(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 100_000)
    lines = b'{"paragraphs": ["' + b"a" * 300_000 + b'"]}\r\n\r\n{"paragraphs": ["Text."]}'
    first, second = read_documents(io.BytesIO(lines), "a.jsonl")
    assert (first.place, first.outcome.code) == ("line 1", "too-large")
    assert (second.place, paragraphs(second.outcome)) == ("line 3", ["Text."])


def test_a_reader_that_is_kept_waiting_for_the_processor_is_not_stopped(monkeypatch):
    slow = """import time; time.sleep(1.5); print('{"document": {"paragraphs": ["Text."]}}')"""
    monkeypatch.setattr(isolation, "WORKER", (sys.executable, "-c", slow))
    monkeypatch.setattr(limits, "MAX_STALL_SECONDS", 0.5)
    monkeypatch.setattr(limits, "MAX_READING_SECONDS", 0.5)
    assert paragraphs(read(PDF)) == ["Text."]


MANY = {
    "a.epub": lambda: epub_of(["<p>a</p>" * 3_000_000]),
    "chapters.epub": lambda: epub_of(["<p>a</p>" * 60_000] * 50),
    "a.html": lambda: "<p><b>a</b>" * 2_000_000,
    "a.md": lambda: "- a\n" * 3_000_000,
    "a.txt": lambda: "a\n\n" * 5_000_000,
}


@pytest.mark.parametrize("name", MANY)
def test_too_many_paragraphs_are_refused_before_they_fill_the_memory(name, monkeypatch):
    monkeypatch.setattr(limits, "MAX_READING_BYTES", 300 * 2**20)
    assert "paragraphs or more" in refusal(MANY[name](), name).message
