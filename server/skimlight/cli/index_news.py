"""What a running server says in its terminal about its index."""

import click

from skimlight.cli.progress import ProgressView
from skimlight.cli.terminal import article_count, print_notices, printable
from skimlight.indexes.progress import Progress
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.source import NO_INDEX


class IndexNews:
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
