"""`skimlight index`."""

import click

from skimlight.cli.batch import for_each_document
from skimlight.cli.common import offline_option
from skimlight.cli.terminal import StatusLine, print_json, print_notices, printable
from skimlight.document import Document


@click.command()
@click.argument("books", nargs=-1, required=True, metavar="BOOK...")
@click.option("--entries", type=int, help="How many entries.  [default: about 4 for every 1,000 words]")
@click.option(
    "--format", "form", type=click.Choice(["text", "markdown", "html"]), default="text", show_default=True
)
@click.option(
    "--method",
    type=click.Choice(["default", "paper"]),
    default="default",
    show_default=True,
    help="paper ranks by structural weight times CTI alone.",
)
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
    from skimlight.answers import index_json
    from skimlight.book import printing
    from skimlight.book.indexing import IndexOptions, book_index
    from skimlight.knowledge.store import open_knowledge

    options, knowledge = IndexOptions(entries, method), open_knowledge()
    printer = {"text": printing.as_text, "markdown": printing.as_markdown, "html": printing.as_html}[form]

    def make_index(book: Document) -> None:
        status = StatusLine()
        found = book_index(book, knowledge, options, status.show)
        status.clear()
        if as_json:
            print_json(index_json(found, book))
            return
        print_notices(found.notices)
        text = printable(printer(book, found.entries))
        # Markdown and HTML are files to keep, so they are UTF-8 whatever the terminal's encoding.
        click.echo(text if form == "text" else text.encode())

    for_each_document(books, make_index)
