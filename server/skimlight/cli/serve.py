"""`skimlight serve`, `stop`, `extension` and `doctor`."""

import os
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skimlight.cli.common import knowledge_option, offline_option
from skimlight.cli.streams import carry_on_without_output, log_to
from skimlight.cli.terminal import one_line
from skimlight.errors import SkimlightError
from skimlight.install.autostart import login_entry, login_log
from skimlight.install.extension_folder import extension_folder, firefox_zip
from skimlight.install.layout import command_anywhere, with_own_command
from skimlight.runtime.home import DEFAULT_PORT, HOST, write_private

if TYPE_CHECKING:
    from skimlight.knowledge.base import KnowledgeBase

PORTS = click.IntRange(1, 65535)
port_option = click.option(
    "--port", type=PORTS, default=DEFAULT_PORT, show_default=True, help="The extension's options must match."
)
_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


def _start_at_login(_context: click.Context, _option: click.Parameter, home: str | None) -> None:
    """Handle --at-login: set the data folder, and send all output to its log."""
    if home:
        os.environ["SKIMLIGHT_HOME"] = home
        # A server that cannot keep a log still serves.
        with suppress(OSError):
            write_private(login_log(), "")
            log_to(login_log())


@click.command()
@port_option
@knowledge_option
@offline_option
@click.option("--at-login", hidden=True, expose_value=False, callback=_start_at_login)
def serve(port: int, knowledge_source: str) -> None:
    """Start the server that the browser extension talks to.

    It answers at once. If there is no Wikipedia index yet, it downloads Simple English Wikipedia (157 MB)
    in the background, and switches to it when it is ready. It gets the dictionary (11 MB) likewise.
    """
    from skimlight.web.heap import without_collecting

    with without_collecting():
        from skimlight.cli.progress import IndexNews
        from skimlight.dictionary.download import keep_dictionary
        from skimlight.install.servers import ended_abruptly, recorded, server_on
        from skimlight.knowledge.stored_provider import StoredKnowledge
        from skimlight.web import server
        from skimlight.web.app import create_app

    carry_on_without_output()
    if server_on(port):
        raise SkimlightError(
            "port-taken", f"Skimlight is already running on port {port}. `skimlight stop` ends it."
        )
    listener = server.listen(port)
    if ended_abruptly(port):
        click.echo("Last time, the server crashed or was killed. That does no harm to what is stored.")
    click.echo(_welcome(port))
    with recorded(port), closing(IndexNews()) as news:
        provider = StoredKnowledge(news, _live_wrapper() if knowledge_source == "live" else None)
        provider.start()
        threading.Thread(target=keep_dictionary, args=(partial(click.echo, err=True),), daemon=True).start()
        server.run(create_app(provider, command_anywhere()), listener)


def _welcome(port: int) -> str:
    running = f"Skimlight is at http://{HOST}:{port}. Ctrl+C or `skimlight stop` ends it."
    if not login_entry().exists():
        running += "\nTo have it start whenever you log in, run `skimlight autostart on`."
    try:
        return f"{with_own_command(running)}\n\n{_how_to_load()}\n"
    except SkimlightError as error:
        return f"{with_own_command(running)}\n\n{error.message}\n"


def _how_to_load() -> str:
    folder = extension_folder()
    return (
        "Chrome: open chrome://extensions, turn on Developer mode, and choose Load unpacked.\n"
        "Firefox: open about:debugging, choose This Firefox, Load Temporary Add-on, and manifest.json.\n"
        f"{_snap_firefox_advice(folder)}\n"
        "After an upgrade, press Reload there. Firefox forgets the add-on when it restarts.\n"
        f"The extension's folder is:\n{folder}"
    )


def _snap_firefox_advice(folder: Path) -> str:
    lead = "Firefox from Snap or Flatpak, as on Ubuntu, needs a zip instead"
    try:
        return f"{lead}. In its file chooser, press Ctrl+L and paste:\n{firefox_zip(folder)}"
    except SkimlightError as error:
        return f"{lead}. {error.message}"


def _live_wrapper() -> "Callable[[KnowledgeBase], KnowledgeBase]":
    from skimlight.knowledge.live import with_live

    return partial(with_live, background=True)


@click.command()
@click.option("--port", type=PORTS, help="Stop only the server on this port.")
def stop(port: int | None) -> None:
    """End your running server."""
    from skimlight.install.servers import running_ports, stop_server

    stopped = [number for number in ([port] if port else running_ports()) if stop_server(number)]
    for number in stopped:
        click.echo(f"Stopped the server on port {number}.")
    if not stopped:
        click.echo(f"No server of yours is running{f' on port {port}' if port else ''}.")


@click.command()
def extension() -> None:
    """Show how to load the extension. The last line is its folder."""
    # As bytes, the path comes out right in any locale.
    click.echo(os.fsencode(_how_to_load()) if os.name != "nt" else _how_to_load())


@click.command()
@click.option("--port", type=PORTS, help=f"By default your running server's, or {DEFAULT_PORT}.")
@offline_option
def doctor(port: int | None) -> None:
    """Check the install, index, settings, cache, port and network.

    Each failure comes with its cure, and makes the exit status 1. Unless offline, this asks the wiki for its
    name and, if there is no index, the download's host for one byte.
    """
    from skimlight.install.checks import examine
    from skimlight.install.servers import running_ports

    failures = 0
    for name, finding in examine(port or next(iter(running_ports()), DEFAULT_PORT)):
        verdict = click.style(f"{finding.verdict:4}", _COLOURS[finding.verdict])
        click.echo(f"{verdict}  {name:9}  {one_line(finding.message)}")
        failures += finding.verdict == "FAIL"
    if failures:
        click.echo(with_own_command("\nApply each cure, then run `skimlight doctor` again."))
        raise SystemExit(1)
    click.echo(
        with_own_command("\nNothing is broken. `skimlight extension` shows how to load the extension.")
    )
