"""Bounds on input. The longest Wikipedia articles have under 400,000 characters and 200 sections."""

from skimlight.errors import SkimlightError

MAX_REQUEST_BYTES = 8 * 2**20
# Most of a large PDF, EPUB or saved page is pictures. The second limit is for what holds only text.
MAX_FILE_BYTES = 200 * 2**20
MAX_TEXT_BYTES = 40 * 2**20
MAX_PAGES = 5_000
MAX_EXPANSION = 100
MAX_READING_BYTES = 2**30
# The first two are CPU time, so that a busy machine refuses no good file. The third is wall-clock time.
MAX_READING_SECONDS = 300
MAX_STALL_SECONDS = 30
MAX_WAITING_SECONDS = 3_600
MAX_CHARACTERS = 20_000_000
MAX_SECTIONS = 25_000
MAX_PARAGRAPHS = 100_000
MAX_EMPHASES = 100_000
MAX_LEVEL = 9
MAX_TOP = 1_000
MAX_PHRASES = 50
MAX_ENTRIES = 100_000
# Wikipedia passages retrieved for each term.
DEFAULT_K, MAX_K = 20, 50
MAX_TERM_CHARACTERS = 300
MAX_QUESTION_CHARACTERS = 500
MAX_ANSWERS = 20
MAX_CONTEXT_CHARACTERS = 20_000
MAX_PAGE_TERMS = 50


def require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise SkimlightError(
            "too-large", f"This has {count:,} {what}, and the limit is {limit:,}. Split it into parts."
        )
