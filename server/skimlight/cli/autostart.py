"""`skimlight autostart`."""

import os
from contextlib import suppress

import click

from skimlight.cli.common import knowledge_option, offline_option
from skimlight.cli.serve import port_option
from skimlight.errors import SkimlightError
from skimlight.install.autostart import LoginEntry, login_command, login_entry, login_log
from skimlight.install.layout import with_own_command
from skimlight.runtime.home import DEFAULT_PORT, home_folder, is_offline, private_folder

_CARRIED_OVER = ("SKIMLIGHT_HOME", "SKIMLIGHT_OFFLINE")
_FOR_THE_NETWORK = ("HF_ENDPOINT", "HTTPS_PROXY", "ALL_PROXY", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE")


@click.command()
@click.argument("state", type=click.Choice(["on", "off"]), required=False)
@port_option
@knowledge_option
@offline_option
def autostart(state: str | None, port: int, knowledge_source: str) -> None:
    """Start the server whenever you log in, or stop doing so.

    With neither on nor off, this shows which it is. The options are given to the server.
    """
    entry = login_entry()
    try:
        if state == "on":
            report = _turn_on(entry, _serve_options(port, knowledge_source))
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
            "unwritable", f"Cannot change {entry.place}: {error.strerror}. Check that you may write there."
        ) from None
    click.echo(with_own_command(report))


def _serve_options(port: int, knowledge_source: str) -> list[str]:
    return [
        *(["--port", str(port)] if port != DEFAULT_PORT else []),
        *(["--knowledge", "live"] if knowledge_source == "live" else []),
        *(["--offline"] if is_offline() else []),
    ]


def _turn_on(entry: LoginEntry, options: list[str]) -> str:
    advice = entry.add(login_command(options))
    lost = sorted(name for name in os.environ if name.startswith("SKIMLIGHT_") and name not in _CARRIED_OVER)
    unseen = [] if is_offline() else sorted(name for name in os.environ if name.upper() in _FOR_THE_NETWORK)
    # Only a folder that exists has a real path to show.
    with suppress(OSError):
        private_folder(home_folder())
    lines = (
        f"Autostart is on, from your next login: {entry.place}",
        advice,
        entry.obstacle(),
        f"The server's messages will go to {login_log()}",
        lost and f"It will not see this terminal's {', '.join(lost)}. See `skimlight settings --help`.",
        unseen and f"It may not see {', '.join(unseen)}, so get the index first with `skimlight kb get`.",
    )
    return "\n".join(line for line in lines if line)
