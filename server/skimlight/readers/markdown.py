"""Markdown, by way of HTML."""

import re

import mistune

from skimlight.document import Document
from skimlight.readers.assembly import assemble
from skimlight.readers.decoding import decode_typed
from skimlight.readers.markup import blocks_of, parse_markup, split_title

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"-]+ ?[:=])(.{0,10000}?)\n(?:\1|\.\.\.)[ \t]*\n", re.S
)
_TITLE = re.compile(r"^title ?[:=] *(.+)", re.MULTILINE | re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]:?")
_HEADING_ID = re.compile(r" \{#[\w:-]{1,100}\}$", re.MULTILINE)
_FORMULA = re.compile(r"\$\$[^$]{1,2000}\$\$|(?<![\w$])\$(?=[^\s\d])[^$\n]{1,200}(?<=\S)\$(?![\w$])")


def read_markdown(data: bytes) -> Document:
    text, declared = decode_typed(data), ""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        declared = title[1].strip("\"' ") if (title := _TITLE.search(front[2])) else ""
    text = _FORMULA.sub("…", _HEADING_ID.sub("", _FOOTNOTE_MARK.sub("", text)))
    html = mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])(text)
    blocks = blocks_of(parse_markup(str(html)))
    heading, blocks = split_title(blocks, declared)
    return assemble(blocks, heading)
