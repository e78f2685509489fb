"""The files that a notebook gives, each with a name and a sentence on what it holds."""

import math
import re
import time
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from skimlight.errors import SkimlightError
from skimlight.notebook import backup
from skimlight.notebook.handout import Handout, shortened
from skimlight.notebook.markdown import markdown_of
from skimlight.notebook.sheet import Sheet, clozes_of, handout_of, is_card_worthy

SheetFormat = Literal["apkg", "markdown"]
_MOST_NAMED = 12
# In bytes.
_LONGEST_STEM = 100


@dataclass(frozen=True, slots=True)
class NotebookFile:
    name: str
    type: str
    data: bytes
    summary: str


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def export_file() -> NotebookFile:
    name = f"Notebook {time.strftime('%Y-%m-%d')}.skimlight"
    return NotebookFile(name, "application/gzip", backup.export(), "It holds the whole notebook.")


def restore_file(data: bytes) -> str:
    return f"Restored {counted(backup.restore(data), 'page')}, with the marks, known terms and options."


def sheet_file(sheet: Sheet, kind: SheetFormat) -> NotebookFile:
    return markdown_file(handout_of(sheet)) if kind == "markdown" else _deck_file(sheet)


def markdown_file(whole: Handout) -> NotebookFile:
    room = math.inf if whole.text_length is None else whole.text_length / 2
    sheet = shortened(whole, lambda draft: len(markdown_of(draft)) <= room)
    sections = sum(bool(row.sentences) for row in sheet.outline)
    if not (sheet.terms or sheet.marks or sheet.brief or sheet.blanks or sections):
        raise _nothing_to_study(whole.unexplained)
    rest = counted(sections, "section") if whole.outline else counted(len(sheet.blanks), "blank")
    summary = f"{counted(len(sheet.terms), 'term')} and {rest}."
    if cut := len(whole.terms) - len(sheet.terms):
        summary += f" {counted(cut, 'more term')} would make it over half as long as the text."
    summary += _left_out(whole.unexplained, "as nothing was found to explain them")
    name = f"{_stem_of(sheet.title)} study sheet.md"
    return NotebookFile(name, "text/markdown;charset=utf-8", markdown_of(sheet).encode(), summary)


def _deck_file(sheet: Sheet) -> NotebookFile:
    from skimlight.notebook.deck import deck_of

    clozes, left_out = clozes_of(sheet), [term.entry.text for term in sheet.terms if not is_card_worthy(term)]
    if not (terms := len(sheet.terms) - len(left_out)) and not clozes:
        raise _nothing_to_study(left_out)
    summary = f"{counted(terms, 'term')} and {counted(len(clozes), 'blank')}."
    summary += _left_out(
        left_out, "until you explain them in the glossary, as they are undefined or only places"
    )
    if unasked := sum(len(page.marks) for page in sheet.pages) - sum(cloze.is_for_mark for cloze in clozes):
        summary += f" No blank could be made for {counted(unasked, 'mark')}."
    return NotebookFile(f"{_stem_of(sheet.title)}.apkg", "application/apkg", deck_of(sheet, clozes), summary)


def _stem_of(title: str) -> str:
    """Make a file's name from a title. A long one is cut between words, and stays within 255 bytes."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in re.sub("['’]", "", title))
    words = " ".join("".join(kept).split())
    stem = words.encode()[:_LONGEST_STEM].decode(errors="ignore")
    return (stem if stem == words else stem.rpartition(" ")[0] or stem) or "Skimlight"


def _left_out(terms: Sequence[str], why: str) -> str:
    names = ", ".join(terms[:_MOST_NAMED]) + ("…" if len(terms) > _MOST_NAMED else "")
    return names and f" Left out, {why}: {names}."


def _nothing_to_study(unexplained: Sequence[str]) -> SkimlightError:
    message = "There is nothing to study here yet. Tick a term, or mark a sentence."
    return SkimlightError("empty", message + _left_out(unexplained, "as nothing was found to explain them"))
