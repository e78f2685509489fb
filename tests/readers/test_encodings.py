import io
import json

import pytest

from scripts.harness.sample_files import paragraphs, read
from skimlight.errors import SkimlightError
from skimlight.readers.files import read_documents

RUSSIAN = "Ледник — это масса льда, которая медленно движется по склону горы."
JAPANESE = "氷河は、山の斜面をゆっくりと流れる氷の塊である。"
ENGLISH = "The café’s “naïve” owner — a Zürich émigré — wrote a résumé."
SHORT = ["Café au lait.", "It’s ice.", "It costs £5.", "Water boils at 100 °C.", "Pay €20."]
SHORT += ["It’s a café.", "Well, I’m not a cook.", "Ötzi’s axe", "A café"]
TOO_SHORT_TO_GUESS = ["It costs £5.", "A café"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16"]
FILLER = "Glaciers move slowly down the valley and carve the rock beneath them."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RUSSIAN, "cp1251"),
        (JAPANESE, "shift_jis"),
        (JAPANESE, "euc-jp"),
        ("冰川是沿着山坡缓慢流动的巨大冰体。", "gbk"),
        ("冰川是沿著山坡緩慢流動的巨大冰體。", "big5"),
        *((text, "utf-8") for text in [*SHORT[1:], "é", "Я", "氷", 'Café: <meta charset="koi8-r">']),
        *((text, "cp1252") for text in [ENGLISH, *SHORT] if text not in TOO_SHORT_TO_GUESS),
        *((text, encoding) for text in (ENGLISH, SHORT[0]) for encoding in UNICODE),
    ],
)
def test_text_is_read_as_it_was_saved(text, encoding):
    assert paragraphs(read(text.encode(encoding), "a.txt")) == [text]


@pytest.mark.parametrize(
    ("opening", "text"),
    [
        ("", RUSSIAN),
        ("", JAPANESE),
        ('<html><meta charset="utf-8"><p>', RUSSIAN),
        ("", "Die Moräne ist groß."),
        ("<html><p>", RUSSIAN),
    ],
)
def test_a_stray_byte_in_utf8_spoils_nothing_else(opening, text):
    document = read(f"{opening}{text} {text}".encode() + b" \xe9 " + text.encode(), "a.txt")
    assert paragraphs(document)[0].count(text) == 3


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_utf32_and_utf16_without_a_byte_order_mark_are_refused(encoding):
    with pytest.raises(SkimlightError, match="not a text file"):
        read(ENGLISH.encode(encoding), "a.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    assert paragraphs(read((f"{FILLER}\n\n" * 5000 + SHORT[0]).encode(encoding), "a.txt"))[-1] == SHORT[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_terminal_colours_are_dropped(encoding):
    coloured = " ".join(f"\x1b[1;32m{word}\x1b[0m" for word in ENGLISH.split())
    assert paragraphs(read(coloured.encode(encoding), "a.txt")) == [ENGLISH]


@pytest.mark.parametrize(
    ("declared", "text"), [("windows-1251", "Ледник."), ("iso-8859-2", "Łódź."), ("windows-1253", "Πάγος.")]
)
@pytest.mark.parametrize("saved_again_as", [None, "utf-16", "utf-8"])
def test_a_page_may_declare_any_encoding_or_a_stale_one(declared, text, saved_again_as):
    page = f'<meta charset="{declared}"><p>{text}</p>'
    assert paragraphs(read(page.encode(saved_again_as or declared), "a.html")) == [text]


@pytest.mark.parametrize("text", ["Лёд.", "Лёд", "Я"])
def test_a_declared_page_may_end_in_a_few_letters(text):
    assert paragraphs(read(f'<meta charset="windows-1251"><p>{text}'.encode("cp1251"), "a.html")) == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_lines_are_not_judged_by_their_start(encoding):
    texts = [FILLER] * 1500 + ["é" * 70_000 if encoding != "cp1252" else FILLER, ENGLISH]
    lines = "\r\n".join(json.dumps({"paragraphs": [text]}, ensure_ascii=False) for text in texts)
    readings = read_documents(io.BytesIO(lines.encode(encoding)), "a.jsonl")
    assert [paragraphs(document)[0] for document, _ in readings] == texts


@pytest.mark.parametrize("text", ["It’s a café.", "It’s ice.", "Water boils at 100 °C.", "Pay €20."])
def test_a_short_page_that_declares_nothing_is_windows_1252(text):
    page = f"<html><body><p>{text}</p></body></html>"
    assert paragraphs(read(page.encode("cp1252"), "a.html")) == [text]


@pytest.mark.parametrize(
    ("declared", "text"),
    [
        *((name, JAPANESE) for name in ("shift_jis", "euc-jp", "iso-2022-jp")),
        *((name, "冰川很大。") for name in ("gb2312", "gbk", "big5")),
        ("euc-kr", "빙하는 얼음이다."),
        ("macintosh", ENGLISH),
        ("iso-8859-15", "Pay €20."),
        ("iso-8859-9", "Dağ."),
    ],
)
def test_a_page_may_declare_what_browsers_read(declared, text):
    assert paragraphs(read(f'<meta charset="{declared}"><p>{text}</p>'.encode(declared), "a.html")) == [text]
