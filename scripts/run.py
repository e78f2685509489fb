"""Install Skimlight into .venv if that is needed, then run it. Needs only Python 3.11 or later.

python scripts/run.py              let the browser start the server from now on, and start it this once
python scripts/run.py test         run the tests, two at a time (further arguments go to pytest; -n0 for one)
python scripts/run.py COMMAND ...  any other skimlight command
"""

import os
import runpy
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each worker takes a run of neighbouring tests, so a browser is seldom started twice.
WORKERS = "--numprocesses=2 --dist=worksteal"


def install(extras: str) -> None:
    """Installing also fetches the extension's libraries: see build_hook.py."""
    stamp = ENVIRONMENT / f"installed{extras}"
    # The install points at this folder, so a checkout that has moved needs another.
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    has_libraries = runpy.run_path(str(ROOT / "scripts" / "vendor.py"))["is_current"](ROOT)
    if has_libraries and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing Skimlight into .venv. This takes a minute or two, once.", file=sys.stderr)
    if not stamp.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed. Check the network and pip's message above, then run this again.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Skimlight needs Python 3.11 or later: https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        install("[test]")
        options = {"PYTEST_ADDOPTS": f"{WORKERS} {os.environ.get('PYTEST_ADDOPTS', '')}"}
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT, env=os.environ | options)
    install("")
    command = [str(PYTHON), "-m", "skimlight", *(arguments or ["serve", "--setup"])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
