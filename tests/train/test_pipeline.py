"""The training command's runner, on three toy steps in a project of their own."""

import shutil
import subprocess
import sys

import pytest

from scripts.harness.support import ROOT

JOBS = """
from pathlib import Path

def copy(source, target):
    Path(target).write_text(Path(source).read_text().upper())

def table():
    copy("data/words.txt", "server/skimlight/table.txt")

def examples():
    copy("data/pages.txt", "build/examples")

def model():
    assert not Path("broken").exists()
    copy("build/examples", "server/skimlight/model.txt")
"""
RUN = """
from pathlib import Path
from scripts.harness.pipeline import Pipeline, Step

steps = {
    "model": Step("jobs:model", ("examples",), code=("features.py",), ships=("model.txt",), libraries=()),
    "examples": Step("jobs:examples", data=("pages.txt",), builds=("examples",), libraries=()),
    "table": Step("jobs:table", data=("words.txt",), ships=("table.txt",), libraries=(), frozen=True),
}
Pipeline(steps, {"*": "Written for this test"}, Path.cwd(), Path("data")).run(steps, 2)
"""
FILES = {
    "scripts/__init__.py": "",
    "scripts/harness/__init__.py": "",
    "scripts/train/jobs.py": JOBS,
    "data/pages.txt": "ice",
    "data/words.txt": "firn",
    "server/skimlight/table.txt": "FIRN",
    "server/skimlight/features.py": "WIDTH = 1",
}


@pytest.fixture
def project(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    shutil.copy(ROOT / "scripts" / "harness" / "pipeline.py", tmp_path / "scripts" / "harness")
    return tmp_path


def train(project, error=""):
    """Run it, and return the steps that it started."""
    done = subprocess.run([sys.executable, "-c", RUN], cwd=project, capture_output=True, text=True)
    assert (error in done.stderr and done.returncode) if error else not done.returncode, done.stderr
    return {line.partition(":")[0] for line in done.stdout.splitlines() if line.endswith(": started")}


def test_a_step_runs_again_only_when_what_it_reads_or_ships_changes(project):
    assert train(project) == {"table", "examples", "model"}
    (project / "server/skimlight/features.py").write_text('"""A docstring."""\nWIDTH  =  1  # and a comment')
    assert train(project) == set()
    (project / "server/skimlight/features.py").write_text("WIDTH = 2")
    assert train(project) == {"model"}
    (project / "data/pages.txt").write_text("snow")
    assert train(project) == {"examples", "model"}
    (project / "server/skimlight/model.txt").write_text("edited")
    assert train(project) == {"model"}
    assert (project / "server/skimlight/model.txt").read_text() == "SNOW"


def test_a_fresh_clone_rebuilds_its_build_folder_and_keeps_the_weights(project):
    train(project)
    shutil.rmtree(project / "build")
    assert train(project) == {"examples"}


def test_it_resumes_after_a_failure(project):
    (project / "broken").touch()
    train(project, error="model failed")
    (project / "broken").unlink()
    assert train(project) == {"model"}


def test_a_file_that_stored_indexes_depend_on_is_never_changed(project):
    (project / "data/words.txt").write_text("scree")
    train(project, error="table.txt would change")
    assert (project / "server/skimlight/table.txt").read_text() == "FIRN"
