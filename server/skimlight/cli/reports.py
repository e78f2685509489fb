"""Terms and outlines, laid out for a reader at a terminal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from skimlight.book.references import page_labels, runs_of
from skimlight.cli.terminal import console, one_line, print_notices
from skimlight.document import Document, Notice, Span

if TYPE_CHECKING:
    from skimlight.outline.summaries import Part, SectionSummary, Summaries
    from skimlight.questions.answers import Answers
    from skimlight.terms.key_terms import KeyTerms, Term

_MOST_RANGES = 6
_WIDEST_NAME = 48
_WIDEST_TEXT = 100
_LONGEST_QUOTE = 400
_ABOUT_A_DOCUMENT = ("unsupported-language", "unread-pages")


def page_ranges(pages: Iterable[int], labels: Mapping[int, str] | None = None) -> str:
    """Format page numbers as "1-3, 7, ...". Page 0 stands for a book's front matter."""
    names = {0: "front", **(labels or {})}
    texts = [
        "-".join(one_line(names.get(page, str(page))) for page in sorted(set(run)))
        for run in runs_of(pages, labels)
    ]
    return ", ".join(texts[:_MOST_RANGES] + ["..."] * (len(texts) > _MOST_RANGES))


def _pages_of(spans: Iterable[Span], document: Document, labels: Mapping[int, str]) -> str:
    pages = (document.page_at(span.section, span.paragraph, span.start) for span in spans)
    return page_ranges((page for page in pages if page is not None), labels)


def _quote(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + " ..."


def _explanation(term: "Term", document: Document) -> Iterator[str]:
    if term.definition:
        yield f'Defined here: "{_quote(document.text_at(term.definition))}"'
    elif term.sentence:
        yield f'Used here: "{_quote(document.text_at(term.sentence))}"'
    for passage in term.passages:
        yield f"{passage.title} ({passage.relatedness:.2f}): {_quote(passage.text)}"


class Reporter:
    """Prints one document after another. Every text passes through `one_line`, and none is read as markup."""

    def __init__(self) -> None:
        self._console = console()
        self._shown: set[Notice] = set()
        self._is_first = True

    def terms(self, name: str, document: Document, found: "KeyTerms", explained: bool) -> None:
        self._begin(name, document, found.notices)
        if not found.terms:
            self._wrapped("No key terms were found.")
            return
        names = [one_line(f"{term.text} ({term.alias})" if term.alias else term.text) for term in found.terms]
        width = min(max(map(cell_len, [*names, "Term"])), _WIDEST_NAME)
        labels = page_labels(document)

        def row(rank: object, name: str, score: str, uses: object, pages: str) -> str:
            return (
                f"{rank:>4}  {name}{' ' * (width - cell_len(name))}  {score:>5}  {uses:>4}  {pages}".rstrip()
            )

        self._line(Text(row("#", "Term", "Score", "Uses", "Pages" if document.pages else ""), "dim"))
        for rank, (term, text) in enumerate(zip(found.terms, names, strict=True), 1):
            spans = [use.span for use in (*term.spans, *term.alias_spans)]
            pages = _pages_of(spans, document, labels)
            self._line(Text(row(rank, text, f"{term.score:.2f}", len(spans), pages)))
            for reason in _explanation(term, document) if explained else ():
                self._wrapped(reason, 8, "dim")

    def outline(self, name: str, document: Document, found: "Summaries") -> None:
        self._begin(name, document, found.notices)
        labels = page_labels(document)
        if found.brief:
            self._line(Text())
            self._line(Text("In brief", "bold"))
        for sentence in found.brief:
            role = "" if sentence.role == "point" else f"{sentence.role.capitalize()}: "
            page = _pages_of([sentence.span], document, labels)
            cited = f" (p. {page})" if page else ""
            self._wrapped(f'{role}"{_quote(document.text_at(sentence.span))}"{cited}', 2)
        for number, section in enumerate(found.sections):
            if not section.heading and not section.phrases:
                continue
            indent = 2 * max(section.level - 2, 0)
            page = _pages_of([Span(number, 0, 0, 0)], document, labels)
            facts = [f"p. {page}"] * bool(page) + [f"{section.words:,} words"] * bool(section.words)
            heading = one_line(section.heading) or ("(Untitled)" if number else "(Opening)")
            self._line(Text())
            self._line(
                Text.assemble(
                    " " * indent, (heading, "bold"), (f"  ({', '.join(facts)})" if facts else "", "dim")
                )
            )
            self._summary(section, document, indent + 2)
            for place, part in enumerate(section.parts, 1):
                self._line(Text())
                self._wrapped(f"Part {place}  ({part.words:,} words)", indent + 2, "dim")
                self._summary(part, document, indent + 4)

    def answers(self, name: str, document: Document, found: "Answers") -> None:
        self._begin(name, document, found.notices)
        if not found.found:
            self._wrapped("Nothing seems to answer that." + " The nearest passages:" * bool(found.answers))
        labels = page_labels(document)
        for answer in found.answers:
            heading = one_line(document.sections[answer.span.section].heading)
            page = _pages_of([answer.span], document, labels)
            self._line(Text())
            if heading or page:
                place = f"{'  ' * bool(heading)}(p. {page})" if page else ""
                self._line(Text.assemble((heading, "bold"), (place, "dim")))
            self._wrapped(f'"{answer.text}"', 2)

    def _summary(self, part: "SectionSummary | Part", document: Document, indent: int) -> None:
        if part.phrases:
            self._wrapped("; ".join(phrase.text for phrase in part.phrases), indent, "cyan")
        for span in part.sentences:
            self._wrapped(f'"{_quote(document.text_at(span))}"', indent)

    def _begin(self, name: str, document: Document, notices: Sequence[Notice]) -> None:
        # Show each notice once, unless it is about the document.
        print_notices(n for n in notices if n not in self._shown or n.code in _ABOUT_A_DOCUMENT)
        self._shown.update(notices)
        if not self._is_first:
            self._line(Text())
        self._is_first = False
        title, name = _quote(one_line(document.title)), one_line(name)
        self._line(Text.assemble((title or name, "bold"), (f"  ({name})" if title else "", "dim")))

    def _line(self, text: Text) -> None:
        self._console.print(text, soft_wrap=True)

    def _wrapped(self, text: str, indent: int = 0, style: str = "") -> None:
        width = max(min(self._console.width, _WIDEST_TEXT) - indent, 20)
        for line in Text(one_line(text), style).wrap(self._console, width):
            line.rstrip()
            self._line(Text.assemble(" " * indent, line))
