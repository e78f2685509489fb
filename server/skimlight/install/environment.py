"""Carry the terminal's proxy, variables and offline switch over to a server that starts by itself.

A proxy's address may hold a password. So the values go in a private file, and only their names are shown.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import msgspec

from skimlight.errors import SkimlightError
from skimlight.install.autostart import login_entry
from skimlight.runtime.home import go_offline, home_folder, is_offline, real_path, write_private

_PROXIES = {"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"}
# A proxy that inspects TLS needs its certificate too.
_CERTIFICATES = {"REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR"}
_IN_THE_COMMAND = {"SKIMLIGHT_HOME", "SKIMLIGHT_OFFLINE"}


@dataclass(frozen=True, slots=True)
class SavedEnvironment:
    format: Literal[1]
    variables: dict[str, str]
    offline: bool = False


def environment_path() -> Path:
    return home_folder() / "environment.json"


def carried_over(environment: Mapping[str, str]) -> dict[str, str]:
    """Pick the variables to save. The server starts in another folder, so paths are made absolute."""
    return {
        name: _absolute(value) if name in _CERTIFICATES else value
        for name, value in environment.items()
        if name.upper() in {*_PROXIES, *_CERTIFICATES, "HF_ENDPOINT"} or name.startswith("SKIMLIGHT_")
        if value and name not in _IN_THE_COMMAND
    }


def _absolute(paths: str) -> str:
    return os.pathsep.join(map(os.path.abspath, paths.split(os.pathsep)))


def saved_environment() -> SavedEnvironment:
    """Read what was saved. A file that cannot be read is an error, or the server would go round the proxy."""
    try:
        return msgspec.convert(json.loads(environment_path().read_bytes()), SavedEnvironment)
    except (FileNotFoundError, NotADirectoryError):
        # Before this file, only autostart's command held the choice.
        return SavedEnvironment(1, {}, login_entry().is_offline())
    except (OSError, ValueError, msgspec.ValidationError):
        raise SkimlightError(
            "bad-setting",
            f"Cannot read {real_path(environment_path())}, which is damaged or from a newer Skimlight. "
            "To write it again, run `skimlight setup`.",
        ) from None


def keep_offline() -> None:
    """Go offline if the user chose that earlier, or if there is no telling."""
    with suppress(SkimlightError):
        if not saved_environment().offline:
            return
    go_offline()


def save_environment() -> str:
    """Save this process's variables in place of any others, and return what to tell the user."""
    variables, dropped = carried_over(os.environ), set()
    with suppress(SkimlightError):
        dropped = saved_environment().variables.keys() - variables.keys()
    write_private(environment_path(), json.dumps(asdict(SavedEnvironment(1, variables, is_offline()))))
    news = (
        variables and f"The server will use this terminal's {', '.join(sorted(variables))}.",
        dropped and f"The server will no longer use {', '.join(sorted(dropped))}, which this terminal lacks.",
    )
    return "\n".join(line for line in news if line)


def use_saved_environment() -> None:
    """Put what was saved over the desktop's variables."""
    saved = saved_environment()
    # The desktop's `https_proxy` would beat a saved `HTTPS_PROXY`, and its `no_proxy` would go round one.
    if any(name.upper() in _PROXIES - {"NO_PROXY"} for name in saved.variables):
        for name in [name for name in os.environ if name.upper() in _PROXIES]:
            del os.environ[name]
    os.environ.update(carried_over(saved.variables))
    if saved.offline:
        go_offline()
