"""`skimlight serve` and `skimlight extension`."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skimlight.cli.common import knowledge_option, offline_option

if TYPE_CHECKING:
    from skimlight.knowledge.base import KnowledgeBase


def _how_to_load() -> str:
    folder = Path(__file__).resolve().parents[3] / "extension"
    return (
        "Chrome: open chrome://extensions, turn on Developer mode, and choose Load unpacked.\n"
        "Firefox: open about:debugging, choose This Firefox, Load Temporary Add-on, and manifest.json.\n"
        f"The extension's folder is:\n{folder}"
    )


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=7411, show_default=True)
@knowledge_option
@offline_option
def serve(port: int, knowledge_source: str) -> None:
    """Start the server that the browser extension talks to.

    It answers at once. If there is no Wikipedia index yet, it downloads Simple English Wikipedia (157 MB)
    in the background, and switches to it when it is ready.
    """
    from skimlight.cli.index_news import IndexNews
    from skimlight.knowledge.serving import StoredKnowledge
    from skimlight.web import server
    from skimlight.web.app import create_app

    listener = server.listen(port)
    click.echo(f"Skimlight is at http://{server.HOST}:{port} (Ctrl+C stops it).\n{_how_to_load()}")
    with closing(IndexNews()) as news:
        provider = StoredKnowledge(news, _live_wrapper() if knowledge_source == "live" else None)
        provider.start()
        server.run(create_app(provider), listener)


def _live_wrapper() -> "Callable[[KnowledgeBase], KnowledgeBase]":
    from skimlight.knowledge.live import with_live

    return partial(with_live, background=True)


@click.command()
def extension() -> None:
    """Show how to load the extension. The last line is its folder."""
    click.echo(_how_to_load())
