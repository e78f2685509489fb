"""Write a sheet as Markdown, in which the pages' words and the reader's notes stay plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from skimlight.notebook.contents import KeptPage, paragraphs_in
from skimlight.notebook.credits import credit_for, web_address
from skimlight.notebook.glossary import Glossed
from skimlight.notebook.sheet import Cloze, Sheet

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.|^[-+=]|!$")
_NUMBERING = re.compile(r"^(\d+)([.)])")
_GAP = r"\_\_\_\_\_"


def markdown_of(sheet: Sheet, clozes: Sequence[Cloze]) -> str:
    questions = (_GAP.join(map(_inline, cloze.blank.pieces[::2])) for cloze in clozes)
    answers = (" · ".join(map(_text, cloze.blank.answers)) for cloze in clozes)
    chapters = {
        "Key terms": "\n".join(_term_line(term, sheet) for term in sheet.terms),
        "Your marks": "\n\n".join(block for page in sheet.pages for block in _mark_blocks(page, sheet)),
        "Fill in the blanks": _numbered(questions),
        "Answers": _numbered(answers),
        "Sources": "\n".join(
            f"- {_link(credit_for(page.title, page.url), page.url)}" for page in sheet.pages
        ),
    }
    blocks = (f"## {heading}\n\n{body}" for heading, body in chapters.items() if body)
    return "\n\n".join([f"# {_text(sheet.title)}", *blocks]) + "\n"


def within_half(sheet: Sheet, clozes: Sequence[Cloze]) -> tuple[Sheet, list[Cloze]]:
    """Shorten one page's sheet to half the page's length: dates and figures go first, then the last terms.

    What the reader marked, added, ticked or explained always stays.
    """
    kept, [page, *others] = list(clozes), sheet.pages
    if others or not page.document:
        return sheet, kept
    room = sum(len(text) for *_, text in paragraphs_in(page.document)) / 2
    ranks = {key: rank for rank, term in enumerate(page.terms) for key in term.keys}
    spare = [term for term in sheet.terms if not term.is_asked_for and term.entry.origin != "reader"]
    spare.sort(key=lambda term: ranks.get(term.best.term.key, len(ranks)))
    while len(markdown_of(sheet, kept)) > room:
        if kept and not kept[-1].is_for_mark:
            kept.pop()
        elif len(spare) > 1:
            last = spare.pop()
            sheet = replace(sheet, terms=tuple(term for term in sheet.terms if term is not last))
        else:
            break
    return sheet, kept


def _term_line(term: Glossed, sheet: Sheet) -> str:
    entry = term.entry
    is_from_the_one_page = entry.origin == "page" and [p.page for p in sheet.pages] == [term.best.page.page]
    credit = "" if is_from_the_one_page or not entry.credit else f" ({_link(entry.credit, entry.credit_url)})"
    return f"- **{_text(term.name)}**: {_text(entry.explanation)}{credit}"


def _mark_blocks(page: KeptPage, sheet: Sheet) -> Iterator[str]:
    if page.marks and len(sheet.pages) > 1:
        yield f"### {_text(page.title)}"
    for mark in page.marks:
        yield f"> {_text(mark.exact)}"
        if mark.lost:
            yield "*The page no longer has this passage.*"
        yield from filter(None, map(_text, mark.note.splitlines()))


def _numbered(lines: Iterator[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def _inline(text: str) -> str:
    return _NUMBERING.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _text(text: str) -> str:
    """Escape text so that Markdown shows it as it is, on one line, with no links, HTML, emphasis or lists."""
    return _inline(" ".join(text.split()))


def _link(text: str, url: str) -> str:
    return f"[{_text(text)}]({address})" if (address := web_address(url)) else _text(text)
