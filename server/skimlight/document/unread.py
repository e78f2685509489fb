"""The notice that names the pages of a file which were not read."""

from collections.abc import Sequence
from itertools import groupby

from skimlight.document import Document, Notice

RUN_OCR = "Run the file through a text recognition (OCR) program such as OCRmyPDF, and try again."
_MOST_RANGES = 20


def unread_notices(document: Document) -> tuple[Notice, ...]:
    """Return the notice, if any page was not read. Pages are counted from 1, whatever their labels."""
    pages = document.unread_pages
    if not pages:
        return ()
    what = f"Pages {_ranges(pages)} were" if len(pages) > 1 else f"Page {pages[0]} was"
    cause = "the file holds only a picture there, as in a scan, or fonts that name no letters"
    return (Notice("unread-pages", f"{what} not read: {cause}. {RUN_OCR}"),)


def _ranges(pages: Sequence[int]) -> str:
    """Format ascending numbers as "1-3, 7"."""
    runs = [[page for _, page in run] for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0])]
    named = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RANGES])
    others = sum(map(len, runs[_MOST_RANGES:]))
    return f"{named} and {others:,} more" if others else named
