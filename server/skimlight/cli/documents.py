"""`skimlight terms` and `skimlight sections`."""

import lzma
from collections.abc import Iterator

import click

from skimlight.cli.common import json_option, offline_option
from skimlight.cli.terminal import print_json, print_notices, printable
from skimlight.document import Document, Section
from skimlight.document_json import load_object, parse_document


def _documents(files: tuple[str, ...]) -> Iterator[Document]:
    for name in files:
        with click.open_file(name, "rb") as file:
            text = (lzma.decompress(file.read()) if name.endswith(".xz") else file.read()).decode("utf-8-sig")
        if ".jsonl" in name:
            yield from (parse_document(load_object(line)) for line in text.split("\n") if line.strip())
        elif text.lstrip().startswith("{"):
            yield parse_document(load_object(text))
        else:
            yield Document((Section(tuple(text.split("\n\n")), level=1),))


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--top", default=15, show_default=True)
@click.option("--method", default="default", show_default=True)
@json_option
@offline_option
def terms(files: tuple[str, ...], top: int, method: str, as_json: bool) -> None:
    """List the key terms of FILES."""
    from skimlight.answers import terms_json
    from skimlight.knowledge.store import open_knowledge
    from skimlight.terms.finding import TermOptions, key_terms

    options, knowledge = TermOptions(top, method), open_knowledge()
    for document in _documents(files):
        found = key_terms(document, knowledge, options)
        if as_json:
            print_json(terms_json(found, document))
            continue
        print_notices(found.notices)
        for term in found.terms:
            click.echo(f"{term.score:.2f}  {printable(term.text)}")


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--top", default=5, show_default=True)
@click.option("--method", default="default", show_default=True)
@json_option
@offline_option
def sections(files: tuple[str, ...], top: int, method: str, as_json: bool) -> None:
    """Show the outline of FILES, with each section's phrases."""
    from skimlight.answers import sections_json
    from skimlight.knowledge.store import open_knowledge
    from skimlight.sections.summarising import SectionOptions, summaries

    options, knowledge = SectionOptions(top, method), open_knowledge()
    for document in _documents(files):
        found = summaries(document, knowledge, options)
        if as_json:
            print_json(sections_json(found, document))
            continue
        print_notices(found.notices)
        for section in found.sections:
            click.echo(
                printable(f"{section.heading}: {', '.join(phrase.text for phrase in section.phrases)}")
            )
