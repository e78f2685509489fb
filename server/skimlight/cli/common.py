"""Options that several commands take."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from skimlight.methods import METHODS
from skimlight.runtime.home import go_offline

Command = TypeVar("Command", bound=Callable[..., Any])


def _go_offline(_context: click.Context, _option: click.Parameter, chosen: bool) -> None:
    if chosen:
        go_offline()


offline_option = click.option(
    "--offline", is_flag=True, expose_value=False, callback=_go_offline, help="Forbid all network use."
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print the HTTP API's answer, one line each."
)
knowledge_option = click.option(
    "--knowledge",
    "knowledge_source",
    type=click.Choice(["local", "live"]),
    default="local",
    show_default=True,
    help="With live, each text's best terms are sent to Wikipedia, whose answers help to rank them.",
)


def method_option(job: str) -> Callable[[Command], Command]:
    """Build a job's --method option, with help from the registry of methods."""
    names: dict[str, list[str]] = {}
    for name, method in METHODS[job].items():
        names.setdefault(method.about, []).append(name)
    explained = " ".join(f"{', '.join(same)}: {about}." for about, same in names.items())
    choices = click.Choice(list(METHODS[job]))
    return click.option("--method", type=choices, default="default", metavar="NAME", help=explained)
