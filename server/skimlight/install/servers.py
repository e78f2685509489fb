"""Find and stop this user's servers. Each writes a PID file, so stopping one needs no HTTP route."""

import http.client
import json
import os
import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import psutil

from skimlight.runtime.home import HOST, home_folder, real_path, write_private

_FORMAT = 1
_GRACE_SECONDS = 5
_PROBE_SECONDS = 5
LOG_HEADING = "Skimlight's log, since the server last started.\n"
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def record_path(port: int) -> Path:
    return home_folder() / "running" / f"{port}.json"


def server_log() -> Path:
    """The log of a server that the browser or a login started."""
    return real_path(home_folder() / "server.log")


def new_log() -> Path:
    write_private(server_log(), LOG_HEADING)
    return server_log()


@contextmanager
def recorded(port: int, *, on_demand: bool = False) -> Iterator[None]:
    """Keep a PID file while the server runs. If it cannot be written, the server still starts."""

    def end(number: int, _frame: object) -> None:
        _forget(port)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    for ending in _ENDINGS:
        # Under nohup a signal is ignored, and must stay so.
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, end)
    with suppress(OSError):
        record = {"format": _FORMAT, "pid": os.getpid(), "on_demand": on_demand}
        write_private(record_path(port), json.dumps(record))
    try:
        yield
    finally:
        _forget(port)


def end_own_server(port: int) -> NoReturn:
    """End this process at once, from any thread."""
    _forget(port)
    os._exit(0)


def is_on_demand(port: int) -> bool:
    """Whether a browser started the recorded server, and so will start another when it needs one."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return json.loads(record_path(port).read_bytes())["on_demand"] is True
    return False


def ended_abruptly(port: int) -> bool:
    """Whether the last server on this port left its PID file. Call this once the port is bound."""
    with suppress(OSError):
        return record_path(port).exists()
    return False


def server_on(port: int) -> psutil.Process | None:
    """Find the recorded process. PIDs are reused, so it must also be Skimlight and hold the port."""
    try:
        process = psutil.Process(json.loads(record_path(port).read_bytes())["pid"])
        words = process.cmdline()
        is_server = "serve" in words and any(Path(word).stem == "skimlight" for word in words)
        return process if is_server and _listens(process, port) else None
    except (OSError, ValueError, LookupError, TypeError, OverflowError, psutil.Error):
        return None


def version_on(port: int) -> str | None:
    """Ask the server on a port for its version, bypassing any proxy. Return None if it is not Skimlight."""
    try:
        with closing(http.client.HTTPConnection(HOST, port, _PROBE_SECONDS)) as connection:
            connection.request("GET", "/v1/status")
            status = json.loads(connection.getresponse().read(2**16))
        return str(status["version"]) if status["name"] == "skimlight" else None
    except ConnectionRefusedError:
        raise
    except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError):
        return None


def running_ports() -> list[int]:
    names = (path.stem for path in record_path(0).parent.glob("*.json"))
    return sorted(int(name) for name in names if name.isdecimal() and server_on(int(name)))


def stop_server(port: int) -> bool:
    """Stop the server on a port, and return whether there was one."""
    process = server_on(port)
    if process is None:
        return False
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        if not _ends_soon(process):
            process.kill()
            _ends_soon(process)
    _forget(port)
    return True


def stop_on_demand_servers() -> None:
    """Stop the servers that a browser started. It starts the next one with today's version and options."""
    for port in filter(is_on_demand, running_ports()):
        stop_server(port)


def _listens(process: psutil.Process, port: int) -> bool:
    sockets = process.net_connections("tcp4")
    return any(held.status == psutil.CONN_LISTEN and held.laddr.port == port for held in sockets)


def _ends_soon(process: psutil.Process) -> bool:
    """Wait briefly for a process to exit. `Process.wait` would also wait for its parent to reap it."""
    deadline = time.monotonic() + _GRACE_SECONDS
    while time.monotonic() < deadline:
        # The port is free only once the last thread has gone.
        if not process.is_running() or (
            process.status() == psutil.STATUS_ZOMBIE and process.num_threads() < 2
        ):
            return True
        time.sleep(0.02)
    return False


def _forget(port: int) -> None:
    with suppress(OSError):
        record_path(port).unlink()
