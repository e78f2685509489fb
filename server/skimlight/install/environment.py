"""Carry the terminal's proxy and Skimlight's variables over to a server that the browser or a login starts.

A proxy's address may hold a password. So the values go in a private file, and only their names are shown.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.runtime.home import home_folder, real_path, write_private

_FORMAT = 1
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "HF_ENDPOINT")
# A proxy that inspects TLS needs its certificate too.
_CERTIFICATES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR")
_IN_THE_COMMAND = ("SKIMLIGHT_HOME", "SKIMLIGHT_OFFLINE")


def environment_path() -> Path:
    return home_folder() / "environment.json"


def carried_over(environment: Mapping[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in environment.items()
        if name.upper() in _PROXIES + _CERTIFICATES or name.startswith("SKIMLIGHT_")
        if value and name not in _IN_THE_COMMAND
    }


def saved_environment() -> dict[str, str]:
    """Read what was saved. A damaged file is an error, or the server would go round the proxy."""
    try:
        variables = json.loads(environment_path().read_bytes())["variables"]
        return carried_over({name: os.fspath(value) for name, value in variables.items()})
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise SkimlightError(
            "bad-setting",
            f"Cannot read {real_path(environment_path())}. To write it again, run `skimlight setup`.",
        ) from None


def save_environment() -> str:
    """Save this terminal's variables in place of any others, and return what to tell the user."""
    variables, dropped = carried_over(os.environ), set()
    with suppress(SkimlightError):
        dropped = saved_environment().keys() - variables.keys()
    write_private(environment_path(), json.dumps({"format": _FORMAT, "variables": variables}))
    news = (
        variables and f"The server will use this terminal's {', '.join(sorted(variables))}.",
        dropped and f"The server will no longer use {', '.join(sorted(dropped))}, which this terminal lacks.",
    )
    return "\n".join(line for line in news if line)


def use_saved_environment() -> None:
    """Put the saved variables over the desktop's. `https_proxy` would beat `HTTPS_PROXY`, so both go."""
    saved = saved_environment()
    replaced = {name.upper() for name in saved}
    for name in [name for name in os.environ if name.upper() in replaced]:
        del os.environ[name]
    os.environ.update(saved)
