"""The notes and warnings of MkDocs, Docusaurus, MyST, GitHub and Obsidian, as plain Markdown."""

import re
from collections.abc import Iterator

_FENCE = re.compile(r"\s*(`{3,}|~{3,})(.*)")
_INDENTING = re.compile(r"( *)(?:(?:!!!|\?\?\?\+?) ?[\w -]*|===[+!]{0,2} (?=\"))(?:\"(.*)\")?\s*")
_COLONS = re.compile(r" *(?::{3,}|/{3,}) ?(?:\{[^{}]*\}|[\w-]+)?(?: \|)?[ \[]?(.*?)\]?")
_CALLOUT = re.compile(r"( *(?:> ?)+)\[![\w-]+\][+-]?(.*)")
_DIRECTIVE = re.compile(
    r" ?\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning)\}(.*)"
)
_INDENT = " " * 4


def without_admonitions(text: str) -> str:
    """Their text is indented or fenced, and would be left out as code. A title becomes a paragraph."""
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
    """Also closes the admonitions that this line has left."""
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
