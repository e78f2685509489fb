"""The native messaging host. A browser runs it for one message, and all that it can do is start the server.

`{"port": N}` starts a server there, unless one runs. `{}` only shows that the host works. The reply is
`{"install"}` or `{"error": {"code", "message"}}`. The arguments come from the launcher script, never from the
browser: the data folder, then the options for `serve`.
"""

import json
import os
import struct
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any, BinaryIO

from skimlight.errors import SkimlightError
from skimlight.install.servers import new_log, record_path, server_log, server_on, version_on
from skimlight.runtime.home import home_folder, private_folder, real_path

_LENGTH = struct.Struct("=I")
_LONGEST_MESSAGE = 1000
_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.02

# The browser may end the host's process group or job, and the server must outlive that.
if sys.platform == "win32":
    _DETACHED = (
        subprocess.CREATE_BREAKAWAY_FROM_JOB
        | subprocess.CREATE_NEW_PROCESS_GROUP
        | subprocess.CREATE_NO_WINDOW
    )
else:
    _DETACHED = 0


def framed(message: object) -> bytes:
    data = json.dumps(message).encode()
    return _LENGTH.pack(len(data)) + data


def _wanted_port(stream: BinaryIO) -> int | None:
    with suppress(struct.error, ValueError):
        (length,) = _LENGTH.unpack(stream.read(_LENGTH.size))
        match json.loads(stream.read(length)) if length <= _LONGEST_MESSAGE else None:
            case {**rest} if not rest:
                return None
            case {"port": port, **rest} if not rest and type(port) is int and 1 <= port <= 65535:
                return port
    raise SkimlightError("refused", "Skimlight's launcher takes a port, and nothing else.")


def _start(port: int, options: list[str]) -> None:
    """Return once a server answers. Hosts take turns, so several browsers start only one."""
    from filelock import FileLock

    with FileLock(private_folder(record_path(port).parent) / "launch.lock", mode=0o600):
        if _is_up(port):
            return
        server, deadline = _spawn(port, options), time.monotonic() + _PATIENCE_SECONDS
        while not _is_up(port):
            if server.poll() is not None or time.monotonic() > deadline:
                server.kill()
                raise _failure()
            time.sleep(_POLL_SECONDS)


def _is_up(port: int) -> bool:
    with suppress(ConnectionRefusedError):
        return bool(server_on(port) and version_on(port))
    return False


def _spawn(port: int, options: list[str]) -> subprocess.Popen[bytes]:
    # -P: files in the folder that it starts in must not pass for modules.
    command = [sys.executable, "-P", "-m", "skimlight", "serve", "--port", str(port), *options]
    with new_log().open("ab") as log:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=home_folder(),
            start_new_session=True,
            creationflags=_DETACHED,
        )


def _failure() -> SkimlightError:
    """Report the server's last error, which is a plain message or the end of a traceback."""
    lines = server_log().read_text("utf-8", "replace").splitlines()
    errors = [line.removeprefix("Error: ").rstrip(".") for line in lines if "Error: " in line]
    cause = errors[-1] if errors else "The server did not answer"
    return SkimlightError("launch-failed", f"{cause}.\nIf this lasts, run `skimlight doctor`")


def _reply(stream: BinaryIO, options: list[str]) -> dict[str, Any]:
    try:
        if port := _wanted_port(stream):
            _start(port, options)
    except SkimlightError as error:
        return {"error": {"code": error.code, "message": error.message}}
    except OSError as error:
        cause = f"Cannot start the server in {real_path(home_folder())}: {error.strerror}"
        return {"error": {"code": "launch-failed", "message": f"{cause}. Run `skimlight doctor`"}}
    return {"install": sys.prefix}


if __name__ == "__main__":
    os.environ["SKIMLIGHT_HOME"] = sys.argv[1]
    sys.stdout.buffer.write(framed(_reply(sys.stdin.buffer, sys.argv[2:])))
