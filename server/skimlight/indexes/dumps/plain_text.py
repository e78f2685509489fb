"""Split a plain-text article into sections. A heading is a short line after a blank one."""

from collections.abc import Iterator

from skimlight.document import Section
from skimlight.indexes.dumps.prose import Heading, ends_sentence, sections_from, word_count
from skimlight.text.wiki_style import WikiStyle

_LONGEST_HEADING = 80


def sections_of_text(text: str, title: str, style: WikiStyle) -> tuple[Section, ...]:
    """Split text into sections. All have level 2, since plain text does not show nesting."""
    lines = [line for line in text.strip().splitlines() if not style.category_line.match(line)]
    body = lines[1:] if lines and lines[0].strip() == title else lines
    return sections_from(_blocks(_without_categories(body)), style)


def _without_categories(lines: list[str]) -> list[str]:
    """Drop the category names that end Wikimedia's plain text, one a line after a blank one."""
    kept = len(lines)
    while kept and lines[kept - 1].strip():
        kept -= 1
    are_names = not any(
        line[0].isspace() or ends_sentence(line.rstrip()) or ". " in line for line in lines[kept:]
    )
    return lines[:kept] if are_names and any(map(str.strip, lines[:kept])) else lines


def _blocks(lines: list[str]) -> Iterator[Heading | str]:
    may_be_heading = False
    for line in lines:
        is_heading = may_be_heading and _looks_like_heading(line.rstrip())
        yield Heading(line) if is_heading else line
        may_be_heading = not line.strip()


def _looks_like_heading(line: str) -> bool:
    """Whether a line is short, unindented and not a statement. A question may be a heading."""
    return (
        0 < len(line) <= _LONGEST_HEADING
        and word_count(line) <= 10
        and ((line[0].isalnum() and not line[0].islower()) or line[0] in '"“„«「《¿')
        and (line.endswith(("?", "？")) or not ends_sentence(line))
    )
