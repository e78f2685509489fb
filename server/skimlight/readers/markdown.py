"""Markdown, by way of HTML."""

import re

import mistune

from skimlight.document import Document
from skimlight.readers.admonitions import without_admonitions
from skimlight.readers.assembly import assemble
from skimlight.readers.blocks import PARAGRAPH_GAP
from skimlight.readers.characters import decode_typed
from skimlight.readers.failures import within_paragraph_limit
from skimlight.readers.markup import NEVER_TEXT, blocks_of, parse_markup, split_title

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"-]+ ?[:=])(.{0,10000}?)\n(?:\1|\.\.\.)[ \t]*\n", re.S
)
_BLOCK_START = re.compile(rf"{PARAGRAPH_GAP.pattern}|\n(?:[-*+]|#{{1,6}}|\d{{1,9}}\.) ")
_TITLE = re.compile(r"^title ?[:=] *(.+)", re.MULTILINE | re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]:?")
_HEADING_ID = re.compile(r" \{#[\w:-]{1,100}\}$", re.MULTILINE)
# No formula runs over a blank line or into code, where a shell's $$ would pair with the next one.
_FORMULA = re.compile(
    r"\$\$(?:(?!\n[ \t]*\n)[^$`]){1,2000}\$\$|(?<![\w$])\$(?=[^\s\d])[^$`\n]{1,200}(?<=\S)\$(?![\w$])"
)


def read_markdown(data: bytes) -> Document:
    text, declared = decode_typed(data), ""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        declared = title[1].strip("\"' ") if (title := _TITLE.search(front[2])) else ""
    within_paragraph_limit(_BLOCK_START.finditer(text))
    text = without_admonitions(text)
    text = _FORMULA.sub("…", _HEADING_ID.sub("", _FOOTNOTE_MARK.sub("", text)))
    html = mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])(text)
    blocks = blocks_of(parse_markup(_with_mentions_as_text(str(html))))
    heading, blocks = split_title(blocks, declared)
    return assemble(blocks, heading)


def _with_mentions_as_text(html: str) -> str:
    """Prose may mention <title> or List<Object>. Left open, such an element would hide the text after it."""
    lower = html.lower()
    unclosed = "|".join(tag for tag in NEVER_TEXT if f"</{tag}" not in lower)
    return re.sub(f"<({unclosed})>", r"&lt;\1&gt;", html, flags=re.IGNORECASE)
