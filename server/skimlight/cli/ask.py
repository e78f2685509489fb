"""`skimlight ask` and `skimlight model`."""

from contextlib import closing
from pathlib import Path

import click

from skimlight.cli.batch import for_each_document
from skimlight.cli.common import json_option, offline_option
from skimlight.cli.reports import Reporter
from skimlight.cli.terminal import print_json
from skimlight.document import Document, limits


@click.command()
@click.argument("file", type=click.Path(readable=False))
@click.argument("question")
@click.option(
    "--top",
    type=click.IntRange(1, limits.MAX_ANSWERS),
    default=3,
    show_default=True,
    metavar="N",
    help="How many passages to show.",
)
@json_option
@offline_option
def ask(file: str, question: str, top: int, as_json: bool) -> None:
    """Quote the passages of FILE that best answer QUESTION, which may be just a term.

    FILE is PDF, EPUB, HTML, Markdown, plain text or JSON, and - is standard input. Nothing leaves your
    machine. In English, the passages are better after `skimlight model`.

    \b
    Examples:
      skimlight ask raft.pdf "What election timeout do they recommend?"
      skimlight ask book.epub "split vote" --top 5
    """
    from skimlight import library
    from skimlight.document.options import Question
    from skimlight.web.answers import answer_json

    # Refuse a bad question before a long file is read.
    asked, reporter = Question(question, top), Reporter()

    def job(name: str, document: Document) -> None:
        found = library.ask(document, asked.question, top=asked.top)
        if as_json:
            print_json(answer_json(found, document))
        else:
            reporter.answers(name, document, found)

    for_each_document([file], job)


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@offline_option
def model(folder: Path | None) -> None:
    """Get the question model (92 MB) from Hugging Face, if it is missing.

    FOLDER holds model.safetensors and tokenizer.json of cross-encoder/ms-marco-MiniLM-L6-v2, if you already
    have them.
    """
    from skimlight.cli.progress import ProgressView
    from skimlight.models.reranker import NAME
    from skimlight.questions.download import get_model

    with closing(ProgressView()) as view:
        get_model(folder, view)
    click.echo(f"The question model is ready: {NAME}.")
