"""Read Markdown by rendering it to HTML."""

import html
import re
from collections.abc import Iterator

import mistune

from skimlight.document import Document
from skimlight.readers.assembly import assemble
from skimlight.readers.blocks import PARAGRAPH_GAP
from skimlight.readers.characters import decode_plain
from skimlight.readers.elements import NEVER_TEXT
from skimlight.readers.failures import within_paragraph_limit
from skimlight.readers.markup import blocks_of, parse_markup, split_title
from skimlight.readers.mdx import without_mdx

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"-]+ ?[:=])(.{0,10000}?)\n(?:\1|\.\.\.)[ \t]*\n", re.S
)
_BLOCK_START = re.compile(rf"{PARAGRAPH_GAP.pattern}|\n(?:[-*+]|#{{1,6}}|\d{{1,9}}\.) ")
_TITLE = re.compile(r"^title ?[:=] *(.+)", re.MULTILINE | re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]:?")
_HEADING_ID = re.compile(r" \{#[\w:-]{1,100}\}$", re.MULTILINE)
# No formula runs over a blank line or into code, where a shell's $$ would pair with the next one.
_FORMULA = re.compile(
    r"(?P<code>`[^`\n]*+`)|\$\$(?:(?!\n[ \t]*\n)[^$`]){1,2000}\$\$|"
    r"(?<![\w$\\])\$(?=\S)[^$`\n]{1,200}(?<=[^\s\\])\$(?![\w$])",
    re.ASCII,
)
_MARKS_IN_A_WORD = re.compile(r"(?<=([^\s*~\\]))(?:\*{1,3}|~~)(?=([^\s*~]))")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})(.*)")
_INDENTING = re.compile(r"( *)(?:(?:!!!|\?\?\?\+?) ?[\w -]*|===[+!]{0,2} (?=\"))(?:\"(.*)\")?\s*")
_COLONS = re.compile(r" *(?::{3,}|/{3,}) ?(?:\{[^{}]*\}|[\w-]+)?(?: \|)?[ \[]?(.*?)\]?")
_CALLOUT = re.compile(r"( *(?:> ?)+)\[![\w-]+\][+-]?(.*)")
_DIRECTIVE = re.compile(
    r" ?\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning)\}(.*)"
)
_INDENT = " " * 4


def read_markdown(data: bytes) -> Document:
    text, declared = decode_plain(data), ""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        declared = title[1].strip("\"' ") if (title := _TITLE.search(front[2])) else ""
    within_paragraph_limit(_BLOCK_START.finditer(text))
    text = _without_admonitions(without_mdx(text))
    text = _FORMULA.sub(_as_element, _HEADING_ID.sub("", _FOOTNOTE_MARK.sub("", text)))
    render = mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])
    markup = str(render(_MARKS_IN_A_WORD.sub(_able_to_pair, text)))
    blocks = blocks_of(parse_markup(_escape_unclosed_tags(markup)))
    heading, blocks = split_title(blocks, declared)
    return assemble(blocks, heading)


def _as_element(formula: re.Match[str]) -> str:
    """Put a formula's TeX in an attribute, where Markdown leaves it alone."""
    source = html.escape(" ".join(formula[0].split())).replace("|", "&#124;")
    return formula["code"] or f'<span class="math" data-latex="{source}"></span>'


def _able_to_pair(marks: re.Match[str]) -> str:
    """Set zero-width spaces around emphasis marks in text that has no spaces, which `clean` removes later.

    CommonMark does not let marks between punctuation and a letter pair up, as in "**注意：**缓存".
    """
    return marks[0] if (marks[1] + marks[2]).isascii() else f"\u200b{marks[0]}\u200b"


def _escape_unclosed_tags(markup: str) -> str:
    """Escape tags that prose only mentions, such as <title>, which would hide the text after them."""
    lower = markup.lower()
    unclosed = "|".join(tag for tag in NEVER_TEXT if f"</{tag}" not in lower)
    return re.sub(f"<({unclosed})>", r"&lt;\1&gt;", markup, flags=re.IGNORECASE)


def _without_admonitions(text: str) -> str:
    """Rewrite the admonitions of MkDocs, Docusaurus, MyST, GitHub and Obsidian as plain paragraphs.

    Their text is indented or fenced, and would otherwise be dropped as code.
    """
    return "\n".join(_plain_lines(text))


def _plain_lines(text: str) -> Iterator[str]:
    indents: list[int] = []
    code_fence = prose_fence = ""
    for line in text.split("\n"):
        line = _dedented(line, indents)
        fence = _FENCE.fullmatch(line)
        if code_fence:
            code_fence = (
                "" if fence and fence[1].startswith(code_fence) and not fence[2].strip() else code_fence
            )
            yield line
        elif fence and (directive := _DIRECTIVE.fullmatch(fence[2])):
            prose_fence = fence[1]
            yield f"\n{directive[1].strip()}\n"
        elif fence and line.strip() == prose_fence:
            prose_fence = ""
            yield ""
        elif opening := _INDENTING.fullmatch(line):
            indents.append(len(opening[1]) + len(_INDENT))
            yield f"\n{opening[2] or ''}\n"
        else:
            code_fence = fence[1] if fence and "`" not in fence[2] else ""
            yield _without_marks(line)


def _dedented(line: str, indents: list[int]) -> str:
    """Strip the open admonitions' indents from a line, and pop from `indents` those that have ended."""
    if not indents or not line.strip():
        return line
    line = line.expandtabs(len(_INDENT))
    for depth, indent in enumerate(indents):
        if line[:indent].strip():
            del indents[depth:]
            return line
        line = line[indent:]
    return line


def _without_marks(line: str) -> str:
    if callout := _CALLOUT.fullmatch(line):
        return f"{callout[1]}{callout[2]}\n{callout[1]}"
    return f"\n{colons[1]}\n" if (colons := _COLONS.fullmatch(line.rstrip())) else line
