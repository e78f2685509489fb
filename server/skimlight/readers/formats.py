"""Detect a file's format and call its reader. Readers are imported on first use."""

import json
import re
from collections.abc import Callable
from pathlib import PurePath

from skimlight.document import Document
from skimlight.document.json_form import load_object, parse_document
from skimlight.readers.characters import decode
from skimlight.readers.failures import damaged, empty, unsupported

Progress = Callable[[int, int], None]
"""Called with the pages read so far, and their total."""

_BY_SUFFIX = {
    **dict.fromkeys((".htm", ".html", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
}
_OTHER_FORMATS = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*"): "a picture",
    (b"{\\rtf",): "an RTF file",
    (b"\xd0\xcf\x11\xe0",): "a Microsoft Office file",
    (b"%!PS",): "a PostScript file",
    (b"\x1f\x8b", b"BZh9", b"7z\xbc\xaf", b"\xfd7zXZ", b"Rar!\x1a"): "a compressed archive",
    (b"From: <Saved by Blink>",): "a web archive (MHTML)",
}
_PDF = re.compile(rb"(?:^|[\r\n]|\xef\xbb\xbf)\s{0,20}%PDF-\d")
_CONTROLS = re.compile("[\x00-\x07\x0e-\x19]")
_HTML = re.compile(
    r"(?:<\?xml[^<>]*>\s*)?(?:<!--.{0,1000}?-->\s*)?<(?:!doctype html|html|head|body)\b", re.I | re.S
)
_JSON = re.compile(r'\{\s*["}]|\[\s*\{\s*"')
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)


def format_of(head: bytes, name: str) -> str:
    """Name the format from the first bytes, or else the suffix. JSON is "json", "jsonl" or "list"."""
    suffix = PurePath(name).suffix.lower()
    if _PDF.search(head, 0, 1024):
        return "pdf"
    if head.startswith(b"PK\x03\x04"):
        return "epub"
    for signatures, what in _OTHER_FORMATS.items():
        if head.startswith(signatures):
            raise unsupported(what)
    text = decode(head).strip()
    if not text:
        raise empty()
    if suffix in (".pdf", ".epub") and not _HTML.match(text):
        raise damaged(suffix[1:].upper())
    if len(_CONTROLS.findall(text)) > 2 + len(text) / 100:
        raise unsupported("not a text file", "If it is text, save it as UTF-8.")
    kind = _BY_SUFFIX.get(suffix) or _guess(text, suffix)
    if kind == "json" and text[0] == "[":
        return "list"
    return "jsonl" if kind == "json" and _is_json_lines(text, suffix) else kind


def _guess(text: str, suffix: str) -> str:
    if _HTML.match(text):
        return "html"
    if _JSON.match(text):
        return "json"
    return (
        "markdown"
        if len(_MARKDOWN_HEADING.findall(text)) > (suffix == ".txt") and text[0] in "#-"
        else "text"
    )


def _is_json_lines(text: str, suffix: str) -> bool:
    lines = [line for line in map(str.rstrip, text.split("\n")) if line]
    if suffix in (".jsonl", ".ndjson"):
        return lines[0] != "{"
    looks_so = (lines[0][0] == "{" and lines[0][-1] == "}") or all(line[0] == "{" for line in lines)
    return looks_so and not _first_value_spans_lines(text)


def _first_value_spans_lines(text: str) -> bool:
    """Whether the text starts with pretty-printed JSON, and so is not JSON Lines."""
    try:
        return "\n" in text[: json.JSONDecoder().raw_decode(text)[1]]
    except json.JSONDecodeError as error:
        # `text` is only the file's head. A record that is cut short can swallow one line, but not two.
        return error.lineno > 3
    except (ValueError, RecursionError):
        return False


def read_as(kind: str, data: bytes, progress: Progress) -> Document:
    if kind == "pdf":
        from skimlight.readers.pdf.reader import read_pdf

        return read_pdf(data, progress)
    if kind == "epub":
        from skimlight.readers.epub import read_epub

        return read_epub(data)
    if kind == "html":
        from skimlight.readers.web_page import read_web_page

        return read_web_page(data)
    if kind == "markdown":
        from skimlight.readers.markdown import read_markdown

        return read_markdown(data)
    if kind == "text":
        from skimlight.readers.plain_text import read_plain_text

        return read_plain_text(data)
    return parse_document(load_object(decode(data)))
