"""`skimlight serve`, `stop` and `doctor`."""

import os
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING

import click

from skimlight.cli.common import knowledge_option, offline_option
from skimlight.cli.setup import how_to_load, serve_options, set_up
from skimlight.cli.streams import carry_on_without_output, log_to
from skimlight.cli.terminal import one_line
from skimlight.errors import SkimlightError
from skimlight.install.autostart import login_entry
from skimlight.install.extension_folder import extension_folder
from skimlight.install.launcher import launcher_path
from skimlight.install.layout import command_anywhere, with_own_command
from skimlight.runtime.home import DEFAULT_PORT, HOST

if TYPE_CHECKING:
    from skimlight.knowledge.base import KnowledgeBase

PORTS = click.IntRange(1, 65535)
port_option = click.option(
    "--port", type=PORTS, default=DEFAULT_PORT, show_default=True, help="The extension's options must match."
)
_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


def _start_at_login(_context: click.Context, _option: click.Parameter, home: str | None) -> bool:
    """Handle --at-login: set the data folder, and send all output to its log."""
    if home:
        from skimlight.install.servers import new_log

        os.environ["SKIMLIGHT_HOME"] = home
        # A server that cannot keep a log still serves.
        with suppress(OSError):
            log_to(new_log())
    return bool(home)


@click.command()
@port_option
@knowledge_option
@offline_option
@click.option("--setup", "with_setup", is_flag=True, help="Do what `skimlight setup` does, first.")
@click.option("--at-login", hidden=True, callback=_start_at_login)
@click.option("--on-demand", "idle_minutes", type=float, hidden=True)
def serve(
    port: int, knowledge_source: str, with_setup: bool, at_login: bool, idle_minutes: float | None
) -> None:
    """Start the server that the browser extension talks to.

    It answers at once. If there is no Wikipedia index yet, it downloads Simple English Wikipedia (157 MB)
    in the background, and switches to it when it is ready. It gets the dictionary (11 MB) likewise.
    """
    from skimlight.web.heap import without_collecting

    with without_collecting():
        from skimlight.cli.progress import IndexNews
        from skimlight.dictionary.download import keep_dictionary
        from skimlight.install.environment import use_saved_environment
        from skimlight.install.servers import end_own_server, ended_abruptly, recorded
        from skimlight.knowledge.stored_provider import StoredKnowledge
        from skimlight.web import server
        from skimlight.web.app import create_app
        from skimlight.web.idle import end_when_idle

    carry_on_without_output()
    on_demand = idle_minutes is not None
    if on_demand or at_login:
        use_saved_environment()
    if with_setup:
        click.echo(f"{_or_its_error(partial(set_up, serve_options(knowledge_source)))}\n")
    _make_way(port, on_demand)
    listener = server.listen(port)
    if ended_abruptly(port):
        click.echo("Last time, the server crashed or was killed. That does no harm to what is stored.")
    click.echo(_welcome(port, on_demand))
    with recorded(port, on_demand=on_demand), closing(IndexNews()) as news:
        provider = StoredKnowledge(news, _live_wrapper() if knowledge_source == "live" else None)
        provider.start()
        threading.Thread(target=keep_dictionary, args=(partial(click.echo, err=True),), daemon=True).start()
        app = create_app(provider, command_anywhere())
        if idle_minutes is not None:
            end_when_idle(app, 60 * idle_minutes, partial(end_own_server, port))
        server.run(app, listener)


def _make_way(port: int, on_demand: bool) -> None:
    """A server that the browser started gives way to one that the user starts."""
    from skimlight.install.servers import is_on_demand, server_on, stop_server

    if is_on_demand(port) and not on_demand:
        stop_server(port)
    if server_on(port):
        raise SkimlightError(
            "port-taken", f"Skimlight is already running on port {port}. `skimlight stop` ends it."
        )


def _welcome(port: int, on_demand: bool) -> str:
    """Also refreshes the extension's folder. A page that is waiting is spared the time of its zip."""
    running = f"Skimlight is at http://{HOST}:{port}."
    if on_demand:
        folder = _or_its_error(lambda: f"The extension's folder is {extension_folder()}")
        return f"{running} A browser started it, and it ends when idle.\n{folder}"
    running += " Ctrl+C or `skimlight stop` ends it."
    if not (launcher_path().exists() or login_entry().exists()):
        running += "\nTo need no terminal, run `skimlight setup` or `skimlight autostart on`."
    return f"{with_own_command(running)}\n\n{_or_its_error(how_to_load)}\n"


def _or_its_error(step: Callable[[], str]) -> str:
    """Run a step that the server can do without."""
    try:
        return step()
    except SkimlightError as error:
        return error.message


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
    if stopped and launcher_path().exists():
        click.echo("Your browser will start it again when it needs it.")
    if not stopped:
        click.echo(f"No server of yours is running{f' on port {port}' if port else ''}.")


@click.command()
@click.option("--port", type=PORTS, help=f"By default your running server's, or {DEFAULT_PORT}.")
@offline_option
def doctor(port: int | None) -> None:
    """Check the install, index, settings, cache, port, network and launcher.

    Each failure comes with its cure, and makes the exit status 1. Unless offline, this asks the wiki for its
    name and, if there is no index, the download's host for one byte.
    """
    from skimlight.install.checks import examine
    from skimlight.install.servers import running_ports

    failures = 0
    for name, finding in examine(port or next(iter(running_ports()), DEFAULT_PORT)):
        verdict = click.style(f"{finding.verdict:4}", _COLOURS[finding.verdict])
        click.echo(f"{verdict}  {name:10}  {one_line(finding.message)}")
        failures += finding.verdict == "FAIL"
    if failures:
        click.echo(with_own_command("\nApply each cure, then run `skimlight doctor` again."))
        raise SystemExit(1)
    click.echo(
        with_own_command("\nNothing is broken. `skimlight extension` shows how to load the extension.")
    )
