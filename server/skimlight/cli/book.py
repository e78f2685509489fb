"""`skimlight index`."""

import click

from skimlight.cli.batch import for_each_document
from skimlight.cli.common import method_option, offline_option
from skimlight.cli.terminal import StatusLine, print_json, print_notices, printable
from skimlight.document import Document


@click.command()
@click.argument("books", nargs=-1, required=True, metavar="BOOK...")
@click.option(
    "--entries",
    type=int,
    help="How many entries.  [default: about 4 for every 1,000 words]",
)
@click.option(
    "--format", "form", type=click.Choice(["text", "markdown", "html"]), default="text", show_default=True
)
@method_option("index")
@click.option("--json", "as_json", is_flag=True, help="Print the entries best first, one line a book.")
@offline_option
def index(books: tuple[str, ...], entries: int | None, form: str, method: str, as_json: bool) -> None:
    """Make a back-of-the-book index.

    Each entry points to the few places where its term is explained: pages if the file has them, else
    heading and paragraph. BOOK is text, Markdown, HTML, PDF, EPUB or JSON; - is standard input.

    \b
    Examples:
      skimlight index thesis.pdf
      skimlight index book.epub --entries 300 --format html > index.html
    """
    from skimlight.book import printouts
    from skimlight.knowledge.store import open_knowledge
    from skimlight.library import make_index
    from skimlight.web.answers import index_json

    knowledge = open_knowledge()
    printer = {"text": printouts.as_text, "markdown": printouts.as_markdown, "html": printouts.as_html}[form]

    def print_index(_name: str, book: Document) -> None:
        status = StatusLine()
        found = make_index(book, entries=entries, method=method, knowledge=knowledge, report=status.show)
        status.clear()
        if as_json:
            print_json(index_json(found, book))
            return
        print_notices(found.notices)
        text = printable(printer(book, found.entries))
        # Markdown and HTML are files to keep, so they are UTF-8 whatever the terminal's encoding.
        click.echo(text if form == "text" else text.encode())

    for_each_document(books, print_index)
