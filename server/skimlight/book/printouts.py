"""Format an index alphabetically, as text, Markdown or linked HTML."""

import re
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby

from skimlight.book.entries import Entry
from skimlight.book.references import Places, Reference
from skimlight.document import Document, Span
from skimlight.text.spelling import unaccented, visible

_LONGEST_EXCERPT = 1500
_MARKDOWN_MARKS = re.compile(r"([!-/:-@\[-`{-~])")
_STYLE = """
:root { color-scheme: light dark }
body { font: 1rem/1.5 Georgia, serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
main { columns: 18rem }
main h2 { break-after: avoid; margin: .8em 0 .2em }
main p { margin: 0 0 0 1.5em; text-indent: -1.5em }
article { max-width: 42rem; padding: 0 .8rem }
article:target { outline: 2px solid goldenrod }
"""


def _by_letter(entries: tuple[Entry, ...]) -> Iterator[tuple[str, Iterator[Entry]]]:
    def filing(entry: Entry) -> tuple[str, str]:
        word = unaccented(entry.text).casefold().lstrip(".")
        return word[0].upper() if word[:1].isalpha() else "#", word

    return groupby(sorted(entries, key=filing), key=lambda entry: filing(entry)[0])


def _line(places: Places, entry: Entry, name: Callable[[str], str], show: Callable[[Reference], str]) -> str:
    return f"{name(entry.text)}, {places.separator.join(map(show, places.references(entry.locators)))}"


def _title(book: Document) -> str:
    return f"Index to {visible(book.title)}" if book.title.strip() else "Index"


def as_text(book: Document, entries: tuple[Entry, ...]) -> str:
    places = Places(book)
    groups = (
        "\n".join(_line(places, e, str, lambda to: to.label) for e in group)
        for _, group in _by_letter(entries)
    )
    return "\n\n".join([_title(book), *groups])


def _plain_markdown(text: str) -> str:
    return _MARKDOWN_MARKS.sub(r"\\\1", text)


def as_markdown(book: Document, entries: tuple[Entry, ...]) -> str:
    places, parts = Places(book), [f"# {_plain_markdown(_title(book))}"]
    for letter, group in _by_letter(entries):
        lines = (
            f"- {_line(places, e, _plain_markdown, lambda to: _plain_markdown(to.label))}" for e in group
        )
        parts += [f"## {_plain_markdown(letter)}", "\n".join(lines)]
    return "\n\n".join(parts)


def as_html(book: Document, entries: tuple[Entry, ...]) -> str:
    """Return a standalone page in which each locator links to its passage, quoted below the index."""

    def link(reference: Reference) -> str:
        return f'<a href="#{_anchor(reference.first)}">{escape(reference.label)}</a>'

    places = Places(book)
    letters = (
        f"<h2>{escape(letter)}</h2>"
        + "".join(f"\n<p>{_line(places, entry, escape, link)}</p>" for entry in group)
        for letter, group in _by_letter(entries)
    )
    cited = {_anchor(span): span for span in sorted(span for entry in entries for span in entry.locators)}
    title = escape(_title(book))
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width">',
            f"<title>{title}</title><style>{_STYLE}</style>",
            f"<h1>{title}</h1><main>",
            *letters,
            "</main><h2>Passages</h2>",
            *(_passage(book, places, span) for span in cited.values()),
            "</html>",
        ]
    )


def _anchor(span: Span) -> str:
    return f"p{span.section}-{span.paragraph}-{span.start // _LONGEST_EXCERPT}"


def _passage(book: Document, places: Places, span: Span) -> str:
    start = span.start // _LONGEST_EXCERPT * _LONGEST_EXCERPT
    text = book.text_at(Span(span.section, span.paragraph, start, start + _LONGEST_EXCERPT + 100))
    label = ("Page " if book.pages else "") + places.references((span,))[0].label
    return f'<article id="{_anchor(span)}"><h3>{escape(label)}</h3><p>{escape(text)}</p></article>'
