"""The files that a notebook gives, each with a name and a sentence on what it holds."""

import re
import time
from dataclasses import dataclass
from typing import Literal

from skimlight.errors import SkimlightError
from skimlight.notebook import backup
from skimlight.notebook.markdown import markdown_of, within_half
from skimlight.notebook.sheet import Cloze, Sheet, clozes_of, is_card_worthy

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
    clozes = clozes_of(sheet)
    stem = re.sub(r"\W+", " ", re.sub("['’]", "", sheet.title))[:60].strip() or "Skimlight"
    return (_markdown_file if kind == "markdown" else _deck_file)(sheet, clozes, stem)


def _markdown_file(whole: Sheet, clozes: list[Cloze], stem: str) -> NotebookFile:
    if not (whole.terms or clozes or any(page.marks for page in whole.pages)):
        raise _nothing_to_study()
    sheet, clozes = within_half(whole, clozes)
    summary = f"{counted(len(sheet.terms), 'term')} and {counted(len(clozes), 'blank')}."
    if cut := len(whole.terms) - len(sheet.terms):
        summary += f" Left out, to keep the sheet to half the page's length: {counted(cut, 'term')}."
    text = markdown_of(sheet, clozes)
    return NotebookFile(f"{stem} study sheet.md", "text/markdown", text.encode(), summary)


def _deck_file(sheet: Sheet, clozes: list[Cloze], stem: str) -> NotebookFile:
    from skimlight.notebook.deck import deck_of

    left_out = [term.entry.text for term in sheet.terms if not is_card_worthy(term)]
    if not (terms := len(sheet.terms) - len(left_out)) and not clozes:
        raise _nothing_to_study()
    summary = f"{counted(terms, 'term')} and {counted(len(clozes), 'blank')}."
    if left_out:
        names = ", ".join(left_out[:_MOST_NAMED]) + ("…" if len(left_out) > _MOST_NAMED else "")
        summary += f" Left out until you explain them in the glossary, as nothing defines them: {names}."
    if unasked := sum(len(page.marks) for page in sheet.pages) - sum(cloze.is_for_mark for cloze in clozes):
        summary += f" No blank could be made for {counted(unasked, 'mark')}."
    return NotebookFile(f"{stem}.apkg", "application/apkg", deck_of(sheet, clozes), summary)


def _nothing_to_study() -> SkimlightError:
    return SkimlightError("empty", "There is nothing to study here yet. Tick a term, or mark a sentence.")
