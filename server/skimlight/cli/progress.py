"""Show a download or a build: as a bar on a terminal, and as a line now and then in a log."""

from typing import TYPE_CHECKING

import click

from skimlight.cli.terminal import article_count, console, print_notices, printable
from skimlight.indexes.progress import Progress, size_text
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.source import NO_INDEX

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

_LOGGED_STEPS = 5


class ProgressView:
    def __init__(self) -> None:
        self._bar: Bar | None = None
        self._message = ""
        self._step = 0

    def __call__(self, progress: Progress) -> None:
        if progress.message != self._message:
            self._begin(progress)
        elif self._bar:
            self._bar.update(
                self._bar.task_ids[0], completed=progress.done, total=progress.total, amount=_amount(progress)
            )
        elif progress.total and self._step < (step := _LOGGED_STEPS * progress.done // progress.total):
            self._step = step
            click.echo(f"  {progress.done / progress.total:4.0%}  {_amount(progress)}", err=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None

    def _begin(self, progress: Progress) -> None:
        self.close()
        self._message, self._step = progress.message, 0
        click.echo(printable(progress.message), err=True)
        if progress.state in ("downloading", "building"):
            self._bar = _started_bar(progress)


def _started_bar(progress: Progress) -> "Bar | None":
    # Imported here, because a server that has its index shows no bar and should start quickly.
    from rich import progress as bars

    terminal = console(stderr=True)
    if not terminal.is_interactive:
        return None
    bar = bars.Progress(
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TextColumn("{task.fields[amount]}"),
        bars.TimeRemainingColumn(),
        console=terminal,
        transient=True,
        refresh_per_second=4,
    )
    bar.add_task("", total=progress.total, completed=progress.done, amount=_amount(progress))
    bar.start()
    # The cursor would stay hidden if the process were killed.
    terminal.show_cursor()
    return bar


def _amount(progress: Progress) -> str:
    if progress.unit == "articles":
        return f"{progress.done:,} articles"
    return size_text(progress.done) + (f" of {size_text(progress.total)}" if progress.total else "")


class IndexNews:
    """Print a running server's download progress and changes of index."""

    def __init__(self) -> None:
        self._view = ProgressView()

    def progressed(self, progress: Progress) -> None:
        self._view(progress)

    def switched(self, knowledge: KnowledgeBase, *, downloading: bool = False) -> None:
        self._view.close()
        print_notices(notice for notice in knowledge.notices() if not (downloading and notice == NO_INDEX))
        if downloading:
            click.echo("Skimlight is getting its Wikipedia index. You can start reading now.", err=True)
        elif knowledge.size:
            name = knowledge.describe()["name"]
            click.echo(printable(f'Using the index "{name}": {article_count(knowledge.size)}.'), err=True)

    def close(self) -> None:
        self._view.close()
