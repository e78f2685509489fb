"""`skimlight setup`, `extension` and `uninstall`."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import click

from skimlight.cli.common import knowledge_option, offline_option
from skimlight.errors import SkimlightError
from skimlight.install.extension_folder import extension_folder, firefox_zip
from skimlight.install.layout import checkout, with_own_command
from skimlight.runtime.home import home_folder, is_offline, real_path

IDLE_MINUTES = 8

online_option = click.option(
    "--online", is_flag=True, help="Undo an earlier --offline, which otherwise lasts."
)


def _checked_ids(_context: click.Context, _option: click.Parameter, ids: Sequence[str]) -> Sequence[str]:
    if not all(re.fullmatch("[a-p]{32}", name) for name in ids):
        raise click.BadParameter("An id is 32 letters from a to p, as chrome://extensions shows it.")
    return ids


@click.command()
@knowledge_option
@offline_option
@online_option
@click.option(
    "--idle-minutes",
    type=click.FloatRange(0.01, 10_000),
    metavar="N",
    default=IDLE_MINUTES,
    show_default=True,
    help="How long the server runs on after its last use.",
)
@click.option(
    "--extension-id",
    "other_ids",
    multiple=True,
    metavar="ID",
    callback=_checked_ids,
    help="Also admit a copy of the extension that Chrome loaded from elsewhere.",
)
def setup(knowledge_source: str, online: bool, idle_minutes: float, other_ids: Sequence[str]) -> None:
    """Let your browsers start the server when they need it.

    The server gets these options and this terminal's proxy, in place of those from any earlier run. Only
    --offline lasts. Run this again after you upgrade or move Skimlight, or install a browser.
    """
    from skimlight.install.servers import running_ports

    click.echo(set_up(serve_options(knowledge_source, online), idle_minutes, other_ids))
    if running_ports():
        click.echo(with_own_command("A server from before is still running. `skimlight stop` ends it."))
    _echo_with_paths(f"\n{how_to_load()}")


def set_up(options: Sequence[str], idle_minutes: float = IDLE_MINUTES, other_ids: Sequence[str] = ()) -> str:
    """Register the host, and return what to tell the user."""
    from skimlight.install.browsers import sandbox_advice
    from skimlight.install.environment import save_environment
    from skimlight.install.launcher import register
    from skimlight.install.servers import stop_on_demand_servers

    try:
        carried = save_environment()
        names = [browser.name for browser in register([*options, f"--on-demand={idle_minutes}"], other_ids)]
    except OSError as error:
        raise SkimlightError(
            "unwritable",
            f"Cannot register Skimlight with your browsers: {error.strerror}: {error.filename}. "
            "Check that you may write there, or use `skimlight autostart on`.",
        ) from None
    stop_on_demand_servers()
    outcome = (
        f"Registered a launcher with {', '.join(names)}. The browser now starts the server when it needs it, "
        "so no terminal has to stay open. `skimlight uninstall` undoes this."
        if names
        else "Found no Chrome, Chromium, Edge, Brave or Firefox that can start the server. Open your browser "
        "once and run `skimlight setup`, or run `skimlight autostart on`."
    )
    lines = (outcome, sandbox_advice(), about_options(options, "setup"), carried)
    return with_own_command("\n".join(filter(None, lines)))


def about_options(options: Sequence[str], command: str) -> str:
    undo = f" `skimlight {command} --online` lets it use the network." if "--offline" in options else ""
    return f"The server will run with {' '.join(options)}.{undo}" if options else ""


def serve_options(knowledge_source: str, online: bool = False) -> list[str]:
    """The options to pass on to a server that starts without this terminal."""
    from skimlight.install.environment import keep_offline

    if not online:
        keep_offline()
    elif is_offline():
        raise click.UsageError("--online cannot go with --offline or SKIMLIGHT_OFFLINE.")
    return [*(["--knowledge", "live"] if knowledge_source == "live" else []), *(["--offline"] * is_offline())]


@click.command()
def extension() -> None:
    """Show how to load the extension. The last line is its folder."""
    _echo_with_paths(how_to_load())


def _echo_with_paths(text: str) -> None:
    # As bytes, a path comes out right in any locale.
    click.echo(os.fsencode(text) if os.name != "nt" else text)


def how_to_load() -> str:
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


@click.command()
@click.option("--delete-notebook", is_flag=True, help="Delete the notebook too. This cannot be undone.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def uninstall(delete_notebook: bool, yes: bool) -> None:
    """Remove what Skimlight put on this machine, but for your notebook.

    This stops the server, and removes the browsers' launcher, autostart, indexes, models, settings and
    caches. It deletes only Skimlight's own files, even if the data folder has others.
    """
    from skimlight.install.removal import remove_all

    home = real_path(home_folder())
    fate = "Your notebook will be DELETED too" if delete_notebook else "Your notebook is kept"
    if not yes:
        question = f"Remove the launcher, autostart, and Skimlight's indexes and settings in {home}? {fate}."
        click.confirm(question, abort=True)
    try:
        removal = remove_all(with_notebook=delete_notebook)
    except OSError as error:
        raise SkimlightError(
            "unwritable",
            f"Cannot remove {error.filename}: {error.strerror}. Check that it is yours and not in use, "
            "then run this again.",
        ) from None
    root = checkout()
    program = f"delete {root}" if root else "uninstall the package with the tool that installed it"
    if root and removal.has_notebook and home.is_relative_to(root):
        program = f"move your notebook out of {root} before you delete that"
    lines = (
        f"Removed the launcher, autostart and {removal.size / 1e6:,.0f} MB of data.",
        removal.has_notebook and f"Your notebook stays in {home / 'notebook'}. --delete-notebook deletes it.",
        removal.has_others and f"Files that Skimlight does not know as its own stay in {home}.",
        *(
            f"A browser uses another data folder. To remove that, run this with SKIMLIGHT_HOME={folder}"
            for folder in removal.other_homes
        ),
        f"To finish, remove the extension from your browser, and {program}.",
    )
    click.echo("\n".join(line for line in lines if line))
