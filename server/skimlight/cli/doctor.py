"""`skimlight doctor`."""

import click

from skimlight.cli.common import offline_option
from skimlight.cli.serve import PORTS
from skimlight.cli.terminal import one_line
from skimlight.install.layout import with_own_command
from skimlight.runtime.home import DEFAULT_PORT

_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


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
