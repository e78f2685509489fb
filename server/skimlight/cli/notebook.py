"""`skimlight notebook`: list, export and restore what the reader kept. It needs no server."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skimlight.cli.terminal import one_line, print_notices
from skimlight.errors import SkimlightError, invalid

if TYPE_CHECKING:
    from skimlight.notebook.files import NotebookFile, SheetFormat

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.group(invoke_without_command=True)
@click.pass_context
def notebook(context: click.Context) -> None:
    """List, export or restore the pages that you kept.

    \b
    Examples:
      skimlight notebook list Biology
      skimlight notebook deck Biology
      skimlight notebook export backup.skimlight
    """
    if context.invoked_subcommand is None:
        context.invoke(list_contents)
    context.call_on_close(_report_damage)


def _report_damage() -> None:
    from skimlight.notebook.store import damage_notices

    print_notices(damage_notices())


@notebook.command("list")
@click.argument("topic", required=False)
def list_contents(topic: str | None) -> None:
    """List the topics, or one topic's pages."""
    from skimlight.notebook import contents, store
    from skimlight.notebook.files import counted

    if topic:
        pages = store.read(lambda db: contents.pages_in(db, contents.topic_id(db, one_line(topic))))
        lines = [
            f"{one_line(p.title)} ({counted(len(p.marks), 'mark')})\n  {one_line(p.page)}" for p in pages
        ]
    else:
        lines = [
            f"{one_line(t.name)} ({counted(t.pages, 'page')})" for t in store.read(contents.state).topics
        ]
    click.echo("\n".join(lines) or "Nothing is kept here yet. Keep a page from the extension's sidebar.")


@notebook.command()
@click.argument("file", type=_FILE, required=False)
def export(file: Path | None) -> None:
    """Write the whole notebook, with your known terms and options, to one new file."""
    from skimlight.notebook.files import export_file

    _save(export_file(), file)


@notebook.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Merge an export into the notebook. Later edits stay, and nothing is removed."""
    from skimlight.notebook.files import restore_file

    click.echo(restore_file(file.read_bytes()))


@notebook.command()
@click.argument("name")
@click.argument("file", type=_FILE, required=False)
def deck(name: str, file: Path | None) -> None:
    """Write an Anki deck. NAME is a topic, or a kept page's address as `list` shows it."""
    _save(_sheet_file(name, "apkg"), file)


@notebook.command()
@click.argument("name")
@click.argument("file", type=_FILE, required=False)
def markdown(name: str, file: Path | None) -> None:
    """Write a study sheet in Markdown. NAME is as for `deck`."""
    _save(_sheet_file(name, "markdown"), file)


@notebook.command()
def secret() -> None:
    """Print the secret, to paste into the options of a signed or store-installed extension."""
    from skimlight.install.secret import own_secret

    click.echo(own_secret())


def _sheet_file(name: str, kind: "SheetFormat") -> "NotebookFile":
    from skimlight.notebook import contents, files, sheet, store

    def gather(db: store.Database) -> sheet.Sheet:
        return (sheet.page_sheet if contents.page_named(db, name) else sheet.topic_sheet)(db, name)

    name = name.encode(errors="replace").decode()
    return files.sheet_file(store.read(gather), kind)


def _save(file: "NotebookFile", path: Path | None) -> None:
    """Write a new file that only this account can read. An earlier export is never overwritten."""
    path = path or Path(file.name)
    try:
        path.touch(0o600, exist_ok=False)
        try:
            with path.open("wb") as output:
                output.write(file.data)
                output.flush()
                os.fsync(output.fileno())
        except OSError:
            path.unlink()
            raise
    except FileExistsError:
        raise invalid(f"{path} exists already. Name another file, or delete that one.") from None
    except OSError as error:
        raise SkimlightError(
            "unwritable", f"Cannot write {path}: {error.strerror}. Name another file."
        ) from None
    click.echo(one_line(f"Saved {path}. {file.summary}"))
