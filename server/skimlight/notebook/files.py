"""The files that a notebook gives, each with a name and a sentence on what it holds."""

import re
import time
from dataclasses import dataclass
from typing import Literal

from skimlight.errors import SkimlightError
from skimlight.notebook import backup
from skimlight.notebook.markdown import markdown_of
from skimlight.notebook.sheet import Sheet, clozes_of

SheetFormat = Literal["apkg", "markdown"]
_MOST_NAMED = 12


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
    return NotebookFile(name, "application/gzip", backup.export(), "The whole notebook is in this file.")


def restore_file(data: bytes) -> str:
    return f"Restored {counted(backup.restore(data), 'page')}, with the marks, known terms and options."


def sheet_file(sheet: Sheet, kind: SheetFormat) -> NotebookFile:
    clozes, marks = clozes_of(sheet), sum(len(page.marks) for page in sheet.pages)
    terms = [term for term in sheet.terms if term.is_card_worthy or kind == "markdown"]
    if not (terms or clozes or (marks and kind == "markdown")):
        raise SkimlightError("empty", "There is nothing to study here yet. Tick a term, or mark a sentence.")
    stem = re.sub(r"\W+", " ", re.sub("['’]", "", sheet.title))[:60].strip() or "Skimlight"
    summary = f"{counted(len(terms), 'term')} and {counted(len(clozes), 'blank')}."
    if left_out := [term.entry.text for term in sheet.terms if not term.is_card_worthy and kind == "apkg"]:
        names = ", ".join(left_out[:_MOST_NAMED]) + ("…" if len(left_out) > _MOST_NAMED else "")
        summary += f" Left out until you explain them in the glossary, as nothing defines them: {names}."
    if unasked := marks - sum(cloze.identity[0] == "mark" for cloze in clozes):
        summary += f" No blank could be made for {counted(unasked, 'mark')}."
    if kind == "markdown":
        return NotebookFile(
            f"{stem} study sheet.md", "text/markdown", markdown_of(sheet, clozes).encode(), summary
        )
    from skimlight.notebook.deck import deck_of

    return NotebookFile(f"{stem}.apkg", "application/apkg", deck_of(sheet, clozes), summary)
