"""Run the training steps in order, skip those whose inputs are unchanged, and record each in the manifest."""

import ast
import hashlib
import io
import json
import lzma
import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Collection, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

Record = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """One job. Paths may be globs."""

    function: str
    """As "module:function" in scripts/train."""
    needs: tuple[str, ...] = ()
    """The steps whose outputs it reads."""
    data: tuple[str, ...] = ()
    """Files in the data folder."""
    labels: tuple[str, ...] = ()
    """Files in scripts/train."""
    code: tuple[str, ...] = ()
    """The server's files that make its features. The training scripts that it imports count too."""
    ships: tuple[str, ...] = ()
    """What it writes into the server's package."""
    builds: tuple[str, ...] = ()
    """What it writes into the build folder, for later steps."""
    libraries: tuple[str, ...] = ("torch",)
    frozen: bool = False
    """Stored indexes depend on what it ships, so it must come out the same."""


@dataclass(frozen=True)
class Pipeline:
    steps: dict[str, Step]
    origins: dict[str, str]
    """Where the data files came from, by glob."""
    root: Path
    data: Path

    @property
    def scripts(self) -> Path:
        return self.root / "scripts" / "train"

    @property
    def package(self) -> Path:
        return self.root / "server" / "skimlight"

    @property
    def logs(self) -> Path:
        return self.root / "build" / "train"

    def manifest(self) -> Record:
        path = self.scripts / "manifest.json"
        return json.loads(path.read_text("utf-8")) if path.exists() else {"data": {}, "steps": {}}

    def save(self, manifest: Record) -> None:
        steps = {name: record for name, record in manifest["steps"].items() if name in self.steps}
        used = {name: sum_ for record in steps.values() for name, sum_ in record["inputs"]["data"].items()}
        data = {name: {"origin": self._origin(name), "sha256": sum_} for name, sum_ in used.items()}
        draft = self.scripts / "manifest.json.part"
        draft.write_text(json.dumps({"data": data, "steps": steps}, indent=2, sort_keys=True) + "\n", "utf-8")
        draft.replace(self.scripts / "manifest.json")

    def _origin(self, name: str) -> str:
        return next(origin for glob, origin in self.origins.items() if Path(name).match(glob))

    def inputs(self, name: str, manifest: Record) -> Record:
        """Compute the checksums of everything that a step reads."""
        step = self.steps[name]
        code = [*_imported(self.scripts, step.function.partition(":")[0]), *_files(self.package, step.code)]
        return {
            "data": checksums(self.data, step.data),
            "labels": checksums(self.scripts, step.labels),
            "steps": {other: result_of(manifest["steps"].get(other)) for other in step.needs},
            "code": _digest(sorted(map(_statements, code))),
        }

    def is_current(self, name: str, manifest: Record) -> bool:
        step, record = self.steps[name], manifest["steps"].get(name)
        if not record or record["inputs"] != self.inputs(name, manifest):
            return False
        # The manifest travels with the repository. What is under build/ needs a stamp from this machine.
        stamp = self.logs / f"{name}.done"
        is_built = stamp.exists() and stamp.read_text() == result_of(record)
        is_built &= all((self.root / "build" / path).exists() for path in step.builds)
        return (is_built or not step.builds) and record["outputs"] == self._shipped(step)

    def _shipped(self, step: Step) -> dict[str, str]:
        return checksums(self.package, [glob for glob in step.ships if any(self.package.glob(glob))])

    def run(self, wanted: Collection[str], jobs: int) -> None:
        """Bring these steps up to date, in order, `jobs` at a time."""
        self.logs.mkdir(parents=True, exist_ok=True)
        with FileLock(self.logs / "lock", timeout=0):
            self._run(wanted, jobs)

    def _run(self, wanted: Collection[str], jobs: int) -> None:
        order = TopologicalSorter({name: set(self.steps[name].needs) & set(wanted) for name in wanted})
        order.prepare()
        ready, running, failures = set[str](), dict[Future[Record], str](), list[str]()
        with ThreadPoolExecutor(jobs) as pool:
            while (ready := ready | set(order.get_ready())) or running:
                if ready and len(running) < jobs:
                    ready.remove(name := next(name for name in self.steps if name in ready))
                    if self.is_current(name, self.manifest()):
                        print(f"{name}: up to date", flush=True)
                        order.done(name)
                    else:
                        print(f"{name}: started", flush=True)
                        running[pool.submit(self._execute, name, self.inputs(name, self.manifest()))] = name
                    continue
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    name = running.pop(future)
                    if error := future.exception():
                        failures.append(f"{name} failed: {error}")
                        print(failures[-1], flush=True)
                    else:
                        self._record(name, future.result())
                        order.done(name)
        if failures:
            raise SystemExit("\n".join([*failures, "Run the command again to go on from there."]))

    def with_needs(self, names: Iterable[str]) -> set[str]:
        return {found for name in names for found in (name, *self.with_needs(self.steps[name].needs))}

    def _execute(self, name: str, inputs: Record) -> Record:
        """Run a step in a process of its own, so that it loads the weights as they now are."""
        step, log, start = self.steps[name], self.logs / f"{name}.log", time.monotonic()
        (self.logs / f"{name}.done").unlink(missing_ok=True)
        before = {path: path.read_bytes() for path in _files(self.package, step.ships * step.frozen)}
        module, _, function = step.function.partition(":")
        command = [sys.executable, "-c", f"from scripts.train.{module} import {function}; {function}()"]
        one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        with log.open("w") as output:
            # A fixed hash seed fixes the order of sets of strings, and so the order of the examples.
            environment = os.environ | one_thread | {"PYTHONHASHSEED": "0"}
            status = subprocess.call(command, cwd=self.root, env=environment, stdout=output, stderr=output)
        changed = [path.name for path, content in before.items() if not _holds(path, content)]
        for path, content in before.items():
            path.write_bytes(content)
        if changed:
            raise RuntimeError(f"{', '.join(changed)} would change, and stored indexes depend on it.")
        if status:
            raise RuntimeError(f"see {log}")
        libraries = {library: version(library) for library in ("numpy", *step.libraries)}
        return {
            "inputs": inputs,
            "outputs": checksums(self.package, step.ships),
            "libraries": libraries | {"python": platform.python_version()},
            "seconds": round(time.monotonic() - start),
        }

    def _record(self, name: str, record: Record) -> None:
        manifest = self.manifest()
        manifest["steps"][name] = record
        self.save(manifest)
        (self.logs / f"{name}.done").write_text(result_of(record))
        print(f"{name}: done in {record['seconds']} s", flush=True)


def result_of(record: Record | None) -> str:
    """Identify a step's result: by the files that it ships or, if it ships none, by its inputs."""
    return _digest(record and (record["outputs"] or record["inputs"]))


def checksums(folder: Path, globs: Iterable[str]) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in _files(folder, globs)
    }


def _files(folder: Path, globs: Iterable[str]) -> list[Path]:
    found = {glob: sorted(folder.glob(glob)) for glob in globs}
    if missing := [glob for glob, paths in found.items() if not paths]:
        raise FileNotFoundError(f"{folder} lacks {', '.join(missing)}.")
    return sorted({path for paths in found.values() for path in paths})


def _holds(path: Path, content: bytes) -> bool:
    """Whether a file has this content, apart from compression and rounding, which differ by machine."""
    if path.suffix == ".xz":
        return lzma.decompress(path.read_bytes()) == lzma.decompress(content)
    if path.suffix == ".npz":
        with np.load(path) as new, np.load(io.BytesIO(content)) as old:
            return all(np.allclose(new[name], old[name], atol=1e-5) for name in old.files)
    return path.read_bytes() == content


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _imported(scripts: Path, module: str) -> set[Path]:
    """Find a training script, and those that it imports."""
    path = scripts / f"{module.replace('.', '/')}.py"
    if not path.exists():
        return set()
    others = re.findall(r"^from scripts\.train\.(\S+) import", path.read_text("utf-8"), re.MULTILINE)
    return {path}.union(*(_imported(scripts, other) for other in others))


def _statements(path: Path) -> str:
    """Read a source file without its comments, docstrings, imports and layout, which change no result."""
    if path.suffix != ".py":
        return path.read_text("utf-8")
    tree = ast.parse(path.read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [statement for statement in body if not _is_inert(statement)]
    return ast.unparse(tree)


def _is_inert(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.Import | ast.ImportFrom)
