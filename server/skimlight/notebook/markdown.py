"""Write a sheet as Markdown, in which the pages' words and the reader's notes stay plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from skimlight.notebook.changes import Reference
from skimlight.notebook.credits import WIKIPEDIA_LICENCE, is_wikipedia, web_address
from skimlight.notebook.handout import BriefPoint, ExplainedTerm, Handout, MarkedPassage, OutlineRow

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.|^[-+=]|!$")
_NUMBERING = re.compile(r"^(\d+)([.)])")
# Between spaces, underscores can neither begin nor end emphasis, and they read better unescaped.
_LONE_GAP = re.compile(r"(?<= )(?:\\_){2,}(?= )")


def markdown_of(sheet: Handout) -> str:
    unexplained = ", ".join(map(_text, sheet.unexplained))
    questions = (_LONE_GAP.sub(lambda gap: gap[0][1::2], _text(blank.question)) for blank in sheet.blanks)
    sources = [_link(page.title, page.url) for page in sheet.sources if len(sheet.sources) > 1 or page.url]
    chapters = {
        "In brief": ["\n".join(map(_point_line, sheet.brief))],
        "Outline": [block for row in _with_sentences(sheet.outline) for block in _row_blocks(row)],
        "Key terms": [
            *(block for term in sheet.terms for block in _term_blocks(term)),
            unexplained and f"*Left out, as nothing was found to explain them: {unexplained}.*",
        ],
        "Your marks": list(_mark_blocks(sheet.marks)),
        "Fill in the blanks": [_numbered(questions)],
        "Answers": [_numbered(" · ".join(map(_text, blank.answers)) for blank in sheet.blanks)],
        "Credits": ["\n".join(dict.fromkeys(_credit_lines(sheet)))],
    }
    blocks = [f"# {_text(sheet.title)}"]
    if sources:
        blocks.append(f"Source{'s' if len(sources) > 1 else ''}: {', '.join(sources)}")
    for heading, body in chapters.items():
        blocks += [f"## {heading}", *filter(None, body)] if any(body) else []
    return "\n\n".join(blocks) + "\n"


def _with_sentences(rows: Sequence[OutlineRow]) -> list[OutlineRow]:
    """Drop the rows that have no sentences, unless a subsection has some."""
    kept: list[OutlineRow] = []
    needed_depth = 0
    for row in reversed(rows):
        if row.sentences or row.depth < needed_depth:
            kept.append(row)
            needed_depth = row.depth
    return kept[::-1]


def _point_line(point: BriefPoint) -> str:
    label = point.label and f"**{_text(point.label)}:** "
    return f"- {label}{_text(point.text)}{_aside(point.page)}"


def _row_blocks(row: OutlineRow) -> Iterator[str]:
    yield f"{'#' * min(3 + row.depth, 6)} {_text(row.heading)}{_aside(row.page)}"
    yield "\n".join(f"- {_text(sentence)}" for sentence in row.sentences)


def _term_blocks(term: ExplainedTerm) -> Iterator[str]:
    yield f"### {_text(term.term)}{_aside(term.pages)}"
    if term.quote:
        yield f"> {_text(term.quote)}{_credit(term.source.title, term.source.url) if term.source else ''}"
    if found := term.explanation:
        yield _text(found.text) + _credit(": ".join(filter(None, (found.source, found.title))), found.url)


def _mark_blocks(marks: Iterable[MarkedPassage]) -> Iterator[str]:
    for heading, of_one_page in groupby(marks, lambda mark: mark.heading):
        yield heading and f"### {_text(heading)}"
        for mark in of_one_page:
            yield f"> {_text(mark.exact)}"
            if mark.lost:
                yield "*The page no longer has this passage.*"
            yield from map(_text, mark.note.splitlines())


def _credit_lines(sheet: Handout) -> Iterator[str]:
    for page in (*sheet.sources, *(term.source for term in sheet.terms if term.source)):
        if is_wikipedia(page.url):
            link = _link(page.title, page.url)
            yield f"- Sentences from {link}, on Wikipedia ({_link(*WIKIPEDIA_LICENCE)})."
    for found in (term.explanation for term in sheet.terms):
        if found and found.source:
            yield f"- Explanations from {_text(found.source)}{_licence(found)}."


def _licence(found: Reference) -> str:
    return found.licence and f" ({_link(found.licence, found.licence_url)})"


def _credit(name: str, url: str) -> str:
    return name and f" — {_link(name, url)}"


def _aside(text: str) -> str:
    return text and f" ({_text(text)})"


def _numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def _text(text: str) -> str:
    """Escape text so that Markdown shows it as it is, on one line, with no links, HTML, emphasis or lists."""
    return _NUMBERING.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _link(text: str, url: str) -> str:
    return f"[{_text(text)}]({address})" if (address := web_address(url)) else _text(text)
