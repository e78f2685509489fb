"""Install Skimlight as a user would, and try it: python -m scripts.release.install

  ... wheel:pip git:uv --python PATH    these sources and installers, on that Python
  ... --wheels                          only check that every dependency has wheels for every platform

Each install goes under a path with spaces, outside the checkout, and runs in a locale that is not UTF-8.
It installs the last commit and downloads packages. It needs pipx and uv beside this Python or on the PATH,
and the question model that the tests use.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from contextlib import chdir
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

from scripts.harness.question_model import real_model
from scripts.harness.real_server import real_server
from scripts.harness.sample_files import pdf_of, text_at
from scripts.harness.support import ROOT, free_port
from skimlight.install.host import framed
from skimlight.install.secret import SECRET_FILE

CHOICES = [f"{source}:{tool}" for source, tool in product(("wheel", "git"), ("pip", "pipx", "uv"))]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = {
    "win_amd64": "win32",
    "macosx_14_0_arm64": "darwin",
    "macosx_14_0_x86_64": "darwin",
}
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
NOT_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
TEXT = "# Glaciers\n\nA glacier is a slow river of ice. The glacier above Zürich left a moraine – a ridge.\n"
FOREIGN = {"de": "Der Gletscher ist eine Masse aus Eis.", "zh": "冰川是缓慢移动的巨大冰体。"}


def run(*command: object, **variables: object) -> str:
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return os.fsdecode(done.stdout)


def expect(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"Expected {what}.")


def tool_path(name: str) -> str:
    found = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    return found or sys.exit(f"{name} is missing: pip install {name}")


def install(tool: str, source: str, python: str, folder: Path) -> Path:
    """Returns the command. Into a folder that has Skimlight already, this upgrades it."""
    programs, tools = folder / PROGRAMS, folder / "tools"
    if tool == "pip":
        run(python, "-m", "venv", folder)
        run(programs / "python", "-m", "pip", "install", "--upgrade", source)
    elif tool == "pipx":
        places = {"PIPX_HOME": tools, "PIPX_BIN_DIR": programs, "PIPX_MAN_DIR": folder / "man"}
        run(tool_path("pipx"), "install", "--force", "--python", python, source, **places)
    else:
        places = {"UV_TOOL_DIR": tools, "UV_TOOL_BIN_DIR": programs}
        run(tool_path("uv"), "tool", "install", "--upgrade", "--python", python, source, **places)
    return programs / "skimlight"


def extension_folder(command: Path) -> Path:
    return Path(run(command, "extension", **NOT_UTF8).splitlines()[-1])


def contents(folder: Path) -> dict[Path, bytes]:
    """Skimlight's own files. A clone has no libraries and no secret until it is installed."""
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path: (folder / path).read_bytes() for path in files if path.parts[0] not in ("vendor", SECRET_FILE)
    }


def try_jobs(command: Path, folder: Path) -> None:
    note, articles = folder / "Zürich notes.md", folder / "my articles.jsonl"
    note.write_text(TEXT, "utf-8")
    articles.write_text(json.dumps({"title": "Zürich", "sections": [{"paragraphs": [TEXT[12:]]}]}), "utf-8")
    run(command, "kb", "build", articles, **NOT_UTF8)
    expect("glacier" in run(command, "terms", note, **NOT_UTF8).lower(), "terms")
    expect("Glaciers" in run(command, "sections", note, "--method", "paper", **NOT_UTF8), "sections")
    with real_server(folder, command=[str(command)], **NOT_UTF8) as server:
        for code, text in FOREIGN.items():
            expect(server.ask("terms", {"paragraphs": [text]})[1]["language"] == code, f"terms in {code}")
        expect(server.ask("terms", {"paragraphs": [TEXT]})[1]["highlights"], "highlights")
        expect(server.ask("lookup", {"term": "Zürich"})[1]["results"], "a definition")
        expect(server.ask("openapi.json")[1]["paths"], "the API's description")
        expect("Skimlight answers" in run(command, "doctor", "--port", server.port, **NOT_UTF8), "the doctor")
        expect("Stopped" in run(command, "stop", "--port", server.port, **NOT_UTF8), "the server to stop")
        server.process.wait(10)


def try_a_question(command: Path, folder: Path) -> None:
    lines = ("A glacier is a slow river of ice.", "It leaves a ridge of rock, which is called a moraine.")
    paper = folder / "Zürich paper.pdf"
    paper.write_bytes(pdf_of("".join(text_at(72, 700 - 12 * n, line) for n, line in enumerate(lines))))
    run(command, "model", real_model(), **NOT_UTF8)
    answer = json.loads(run(command, "ask", paper, "What is the ridge called?", "--json", **NOT_UTF8))
    expect(answer["found"] and not answer["notices"], "the model to answer from a PDF")


def try_the_launcher(command: Path, folder: Path) -> None:
    """Register it in a throw-away account, call it as Firefox would, and uninstall."""
    account, port = folder / "account", free_port()
    (account / ".mozilla").mkdir(parents=True)
    variables = {"HOME": str(account), "XDG_CONFIG_HOME": str(account / ".config")}
    run(command, "setup", "--offline", **variables)
    (manifest,) = (account / ".mozilla").rglob("*.json")
    launcher = json.loads(manifest.read_bytes())["path"]
    subprocess.run([launcher], input=framed({"port": port}), env=variables, capture_output=True, check=True)
    expect("Skimlight answers" in run(command, "doctor", "--port", port, **variables), "a launched server")
    run(command, "uninstall", "--yes", "--delete-notebook", **variables)
    left = [path for path in (manifest, Path(os.environ["SKIMLIGHT_HOME"])) if path.exists()]
    expect(not left, f"uninstalling to remove {left}")


def source_of(kind: str, clone: Path) -> str:
    if kind == "git":
        return f"git+{clone.as_uri()}"
    wheels = Path(tempfile.mkdtemp(dir=clone.parent))
    run(tool_path("uv"), "build", "--wheel", "--out-dir", wheels, clone)
    return str(next(wheels.glob("*.whl")))


def make_next_release(clone: Path) -> None:
    version = clone / "server" / "skimlight" / "version.py"
    version.write_text(
        re.sub(r'__version__ = ".*"', '__version__ = "99.0"', version.read_text("utf-8")), "utf-8"
    )
    run("git", "-C", clone, "mv", "extension/icons/icon.svg", "extension/icons/renamed.svg")
    run(
        "git",
        "-C",
        clone,
        "-c",
        "user.name=check",
        "-c",
        "user.email=check@example.org",
        "commit",
        "-am",
        "Next",
    )


def check(choice: str, python: str, folder: Path) -> None:
    kind, tool = choice.split(":")
    clone, os.environ["SKIMLIGHT_HOME"] = folder / "source", str(folder / "données d'ici")
    run("git", "clone", ROOT, clone)
    command = install(tool, source_of(kind, clone), python, folder / "my programs")
    try_jobs(command, folder)
    try_a_question(command, folder)
    loaded = extension_folder(command)
    expect(contents(loaded) == contents(clone / "extension"), "the whole extension")
    expect((loaded / "vendor" / "pdfjs" / "LICENSE").is_file(), "pdf.js, with its licence")
    make_next_release(clone)
    install(tool, source_of(kind, clone), python, folder / "my programs")
    with real_server(folder, command=[str(command)]):
        expect(contents(loaded) == contents(clone / "extension"), "the upgrade to refresh the extension")
    expect(extension_folder(command) == loaded, "the extension's folder to stay where it was")
    if sys.platform == "linux":  # Elsewhere a throw-away HOME does not keep the user's own launcher safe.
        try_the_launcher(command, folder)


def check_wheels(folder: Path) -> None:
    """pip would judge markers by this machine, so they are settled here."""
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for (platform, system), version in product(PLATFORMS.items(), PYTHONS):
        target = {"python_version": version, "sys_platform": system}
        needed = [
            f"{need.name}{need.specifier}"
            for need in map(Requirement, wanted)
            if not need.marker or need.marker.evaluate(target)
        ]
        options = ["--only-binary=:all:", "--platform", platform, "--python-version", version]
        run(sys.executable, "-m", "pip", "download", "--dest", folder, *options, *needed)
        print(f"ok  wheels for {platform}, Python {version}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("installs", nargs="*", metavar="SOURCE:TOOL", help=f"default: {' '.join(CHOICES)}")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--wheels", action="store_true")
    chosen = parser.parse_args()
    if not set(chosen.installs) <= set(CHOICES):
        parser.error(f"choose from {' '.join(CHOICES)}")
    for choice in ["wheels"] if chosen.wheels else chosen.installs or CHOICES:
        with tempfile.TemporaryDirectory(prefix="skimlight check ") as folder, chdir(folder):
            if chosen.wheels:
                check_wheels(Path(folder))
            else:
                check(choice, chosen.python, Path(folder))
                print(f"ok  {choice} on {run(chosen.python, '--version').strip()}", flush=True)


if __name__ == "__main__":
    main()
