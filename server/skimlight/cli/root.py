"""The `skimlight` group. Commands import the library when they run, so that --help is quick."""

import io
import sys
from typing import Any

import click

from skimlight.cli.ask import ask, model
from skimlight.cli.autostart import autostart
from skimlight.cli.book import index
from skimlight.cli.common import offline_option
from skimlight.cli.documents import sections, terms
from skimlight.cli.kb import kb
from skimlight.cli.live import cache, settings
from skimlight.cli.lookup import dictionary, lookup
from skimlight.cli.notebook import notebook
from skimlight.cli.serve import doctor, serve, stop
from skimlight.cli.setup import extension, setup, uninstall
from skimlight.cli.terminal import printable
from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import choose_index
from skimlight.indexes.damage import damage_to, is_unexplained
from skimlight.install.layout import with_own_command
from skimlight.languages.registry import NAMES
from skimlight.version import __version__

_CLICK_EXCEPTIONS = (click.ClickException, click.Abort, click.exceptions.Exit)


class _Commands(click.Group):
    """A group that prints a `SkimlightError`, or a crash caused by a damaged index, as a plain message."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SkimlightError as error:
            failure = error
        except _CLICK_EXCEPTIONS:
            raise
        except BaseException as error:
            chosen = (choose_index(code).index for code in NAMES if is_unexplained(error))
            if not (damage := next(filter(None, (damage_to(i.folder) for i in chosen if i)), None)):
                raise
            failure = damage
        raise click.ClickException(with_own_command(printable(failure.message)))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
@offline_option
def skimlight() -> None:
    """Key terms, section summaries and quick lookup, on your own machine.

    \b
    Examples:
      skimlight setup                 let the browser extension start its server
      skimlight terms paper.pdf       list a file's key terms
      skimlight ask paper.pdf "What did they measure?"
      skimlight lookup "black hole"
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


_SET_UP = (
    setup,
    serve,
    stop,
    autostart,
    extension,
    doctor,
    uninstall,
    kb,
    dictionary,
    model,
    settings,
    cache,
)
for command in (*_SET_UP, terms, sections, ask, index, lookup, notebook):
    skimlight.add_command(command)
