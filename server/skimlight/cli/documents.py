"""`skimlight terms` and `skimlight sections`."""

from typing import TYPE_CHECKING, Any

import click

from skimlight.cli.batch import for_each_document
from skimlight.cli.common import json_option, knowledge_option, method_option, offline_option
from skimlight.cli.reports import Reporter
from skimlight.cli.terminal import StatusLine, print_json
from skimlight.document import Document, limits
from skimlight.methods import RELATEDNESS

if TYPE_CHECKING:
    from skimlight.knowledge.base import KnowledgeBase


_ABOUT_FILES = (
    "A FILE is PDF, EPUB, HTML, Markdown, plain text or JSON, and - is standard input. A .jsonl or "
    ".jsonl.xz file holds one document a line. A bad file or line is reported, the rest go on, and the "
    "exit status is 1."
)
_files_argument = click.argument(
    "files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False)
)


def _knowledge(source: str, status: StatusLine) -> "KnowledgeBase":
    from skimlight.knowledge.store import open_knowledge

    if source == "local":
        return open_knowledge()
    from skimlight.knowledge.live import with_live

    def show(done: int, total: int) -> None:
        status.show(f"Asking Wikipedia about term {done:,} of {total:,}")

    return with_live(open_knowledge(), background=False, progress=show)


@click.command(epilog=_ABOUT_FILES)
@_files_argument
@click.option(
    "--top",
    type=click.IntRange(1, limits.MAX_TOP),
    default=15,
    show_default=True,
    metavar="N",
    help="How many terms to list.",
)
@method_option("terms")
@click.option(
    "--relatedness",
    type=click.Choice(RELATEDNESS),
    default="vectors",
    show_default=True,
    help="For cti and cti+: how two texts are compared.",
)
@click.option(
    "--k",
    "-k",
    type=click.IntRange(1, limits.MAX_K),
    default=limits.DEFAULT_K,
    show_default=True,
    metavar="N",
    help="For cti and cti+: the Wikipedia passages used for each term.",
)
@click.option(
    "--ngrams", is_flag=True, help="For cti, cti+ and the baselines: rank word n-grams, not noun phrases."
)
@click.option(
    "--literal", is_flag=True, help="For cti and cti+: as published, with no back-off or added weights."
)
@click.option(
    "--explain",
    is_flag=True,
    help="Show the text's own definitions, and the Wikipedia passages behind each term.",
)
@knowledge_option
@json_option
@offline_option
def terms(files: tuple[str, ...], knowledge_source: str, as_json: bool, **chosen: Any) -> None:
    """List the key terms of each FILE, best first.

    \b
    Examples:
      skimlight terms paper.pdf
      skimlight terms --top 40 --explain book.epub
      skimlight terms --method cti --relatedness tfidf notes.md
      skimlight terms --json articles.jsonl.xz > terms.jsonl
      cat notes.txt | skimlight terms -
    """
    from skimlight.library import find_terms
    from skimlight.web.answers import answer_json

    status, reporter = StatusLine(), Reporter()
    knowledge = _knowledge(knowledge_source, status)

    def job(name: str, document: Document) -> None:
        with status.showing(f"Finding the terms of {name}"):
            found = find_terms(document, **chosen, knowledge=knowledge)
        if as_json:
            print_json(answer_json(found, document))
        else:
            reporter.terms(name, document, found, chosen["explain"])

    for_each_document(files, job)


@click.command(epilog=_ABOUT_FILES)
@_files_argument
@click.option(
    "--top",
    type=click.IntRange(1, limits.MAX_PHRASES),
    default=5,
    show_default=True,
    metavar="N",
    help="How many phrases for each section.",
)
@method_option("sections")
@click.option(
    "--only",
    type=click.IntRange(0, limits.MAX_SECTIONS),
    multiple=True,
    metavar="N",
    help="Summarise only section N, counting from 0 for the text before the first heading. May be repeated.",
)
@knowledge_option
@json_option
@offline_option
def sections(
    files: tuple[str, ...], top: int, method: str, only: tuple[int, ...], knowledge_source: str, as_json: bool
) -> None:
    """Outline each FILE, with phrases and key sentences.

    \b
    Examples:
      skimlight sections paper.pdf
      skimlight sections --top 3 book.epub
      skimlight sections --method paper --json article.html
    """
    from skimlight.library import summarise_sections
    from skimlight.web.answers import answer_json

    status, reporter = StatusLine(), Reporter()
    knowledge = _knowledge(knowledge_source, status)

    def job(name: str, document: Document) -> None:
        with status.showing(f"Summarising {name}"):
            found = summarise_sections(
                document, top=top, method=method, only=only or None, knowledge=knowledge
            )
        if as_json:
            print_json(answer_json(found, document))
        else:
            reporter.outline(name, document, found)

    for_each_document(files, job)
