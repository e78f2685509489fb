"""How this copy of Skimlight was installed, and so what to type to run it."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import click

PACKAGE = Path(__file__).resolve().parent.parent


def checkout() -> Path | None:
    """The repository, if Skimlight runs from one."""
    root = PACKAGE.parent.parent
    return root if (root / "extension" / "manifest.json").is_file() else None


def as_typed(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def own_command() -> str:
    """Return the command that runs this install in the current terminal."""
    if shutil.which("skimlight"):
        return "skimlight"
    return _without_path(Path.cwd())


def command_anywhere() -> str:
    """Return the command that runs this install from any folder, with no environment activated."""
    found = shutil.which("skimlight")
    in_environment = found and sys.prefix != sys.base_prefix and Path(found).is_relative_to(sys.prefix)
    return "skimlight" if found and not in_environment else _without_path(None)


def _without_path(folder: Path | None) -> str:
    root = checkout()
    if root is None or Path(sys.prefix).resolve() != (root / ".venv").resolve():
        return as_typed([sys.executable, "-m", "skimlight"])
    script = Path("scripts", "run.py")
    return as_typed(
        ["py" if os.name == "nt" else "python3", str(script if folder == root else root / script)]
    )


def with_own_command(message: str) -> str:
    """Add what to type to a message that says `skimlight ...`, if that is not on the PATH.

    A command says so only once.
    """
    said = context.meta if (context := click.get_current_context(silent=True)) else {}
    if "`skimlight " not in message or __name__ in said or (command := own_command()) == "skimlight":
        return message
    said[__name__] = True
    return f"{message}\nIn place of `skimlight`, which is not on your PATH, type `{command}`."
