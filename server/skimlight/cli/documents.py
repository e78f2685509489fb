"""`skimlight terms` and `skimlight sections`."""

from typing import TYPE_CHECKING, Any

import click

from skimlight import limits
from skimlight.cli.batch import for_each_named_document
from skimlight.cli.common import json_option, knowledge_option, offline_option
from skimlight.cli.reports import Reporter
from skimlight.cli.terminal import StatusLine, print_json
from skimlight.document import Document

if TYPE_CHECKING:
    from skimlight.knowledge.base import KnowledgeBase

# The library's own lists would make --help wait for numpy. A test keeps these equal to them.
TERM_METHODS = ("default", "core", "cti", "cti+", "tf", "tfidf", "ridf", "variance", "burstiness", "gain")
RELATEDNESS = ("esa", "tfidf", "jaccard", "vectors")
SECTION_METHODS = ("default", "paper")
DEFAULT_K, MAX_K = 20, 50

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
@click.option(
    "--method",
    type=click.Choice(TERM_METHODS),
    default="default",
    metavar="NAME",
    help="default: the terms worth a reader's attention. core: the few that say what the text is about. "
    "cti: context-aware term informativeness, as published. cti+: the same, weighted by place in the text. "
    f"Statistical baselines: {', '.join(TERM_METHODS[4:])}.",
)
@click.option(
    "--relatedness",
    type=click.Choice(RELATEDNESS),
    default="esa",
    show_default=True,
    help="For cti and cti+: how two texts are compared.",
)
@click.option(
    "--k",
    "-k",
    type=click.IntRange(1, MAX_K),
    default=DEFAULT_K,
    show_default=True,
    metavar="N",
    help="For cti and cti+: the Wikipedia passages used for each term.",
)
@click.option(
    "--ngrams", is_flag=True, help="For cti, cti+ and the baselines: rank word n-grams, not noun phrases."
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
    from skimlight.answers import terms_json
    from skimlight.terms.finding import TermOptions, key_terms

    status, reporter = StatusLine(), Reporter()
    options, knowledge = TermOptions(**chosen), _knowledge(knowledge_source, status)

    def job(name: str, document: Document) -> None:
        with status.showing(f"Finding the terms of {name}"):
            found = key_terms(document, knowledge, options)
        if as_json:
            print_json(terms_json(found, document))
        else:
            reporter.terms(name, document, found, options.explain)

    for_each_named_document(files, job)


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
@click.option(
    "--method",
    type=click.Choice(SECTION_METHODS),
    default="default",
    help="default: phrases that occur in the section. paper: frequent word sets, as published.",
)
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
    from skimlight.answers import sections_json
    from skimlight.sections.summarising import SectionOptions, summaries

    status, reporter = StatusLine(), Reporter()
    options, knowledge = SectionOptions(top, method, only or None), _knowledge(knowledge_source, status)

    def job(name: str, document: Document) -> None:
        with status.showing(f"Summarising {name}"):
            found = summaries(document, knowledge, options)
        if as_json:
            print_json(sections_json(found, document))
        else:
            reporter.outline(name, document, found)

    for_each_named_document(files, job)
