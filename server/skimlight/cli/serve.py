"""`skimlight serve` and `skimlight extension`."""

from pathlib import Path

import click

from skimlight.cli.common import offline_option
from skimlight.cli.terminal import print_notices


def _how_to_load() -> str:
    folder = Path(__file__).resolve().parents[3] / "extension"
    return (
        "Chrome: open chrome://extensions, turn on Developer mode, and choose Load unpacked.\n"
        "Firefox: open about:debugging, choose This Firefox, Load Temporary Add-on, and manifest.json.\n"
        f"The extension's folder is:\n{folder}"
    )


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=7411, show_default=True)
@offline_option
def serve(port: int) -> None:
    """Start the server that the browser extension talks to."""
    from skimlight.knowledge.provider import KnowledgeProvider
    from skimlight.knowledge.store import open_knowledge
    from skimlight.web import server
    from skimlight.web.app import create_app

    listener, knowledge = server.listen(port), open_knowledge()
    click.echo(f"Skimlight is at http://{server.HOST}:{port} (Ctrl+C stops it).\n{_how_to_load()}")
    print_notices(knowledge.notices())
    server.run(create_app(KnowledgeProvider(knowledge)), listener)


@click.command()
def extension() -> None:
    """Show how to load the extension. The last line is its folder."""
    click.echo(_how_to_load())
