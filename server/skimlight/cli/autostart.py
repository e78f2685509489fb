"""`skimlight autostart`."""

import click

from skimlight.cli.common import knowledge_option, offline_option
from skimlight.cli.serve import port_option
from skimlight.cli.setup import about_options, online_option, serve_options
from skimlight.errors import SkimlightError
from skimlight.install.autostart import LoginEntry, login_command, login_entry
from skimlight.install.layout import with_own_command
from skimlight.runtime.home import DEFAULT_PORT


@click.command()
@click.argument("state", type=click.Choice(["on", "off"]), required=False)
@port_option
@knowledge_option
@offline_option
@online_option
def autostart(state: str | None, port: int, knowledge_source: str, online: bool) -> None:
    """Start the server whenever you log in, or stop doing so.

    With neither on nor off, this shows which it is. The server gets these options and this terminal's proxy.
    """
    entry = login_entry()
    try:
        if state == "on":
            on_port = ["--port", str(port)] if port != DEFAULT_PORT else []
            report = _turn_on(entry, [*on_port, *serve_options(knowledge_source, online)])
        elif state == "off":
            entry.remove()
            report = "Autostart is off. `skimlight stop` ends a server that is running now."
        elif entry.exists():
            report = f"Autostart is on: {entry.place}\n`skimlight autostart off` turns it off."
            report = "\n".join(filter(None, (report, entry.obstacle())))
        else:
            report = "Autostart is off. `skimlight autostart on` turns it on."
    except OSError as error:
        raise SkimlightError(
            "unwritable",
            f"Cannot change {error.filename or entry.place}: {error.strerror}. Check its folder.",
        ) from None
    click.echo(with_own_command(report))


def _turn_on(entry: LoginEntry, options: list[str]) -> str:
    from skimlight.install.environment import save_environment
    from skimlight.install.servers import server_log, stop_on_demand_servers

    carried = save_environment()
    advice = entry.add(login_command(options))
    stop_on_demand_servers()
    lines = (
        f"Autostart is on, from your next login: {entry.place}",
        advice,
        entry.obstacle(),
        f"The server's messages will go to {server_log()}",
        about_options(options, "autostart on"),
        carried,
    )
    return "\n".join(line for line in lines if line)
