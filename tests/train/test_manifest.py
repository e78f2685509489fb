"""The shipped weights are what the training command recorded, from the labels and data as they are."""

import hashlib
import json

import pytest

from scripts.harness.support import ROOT

TRAIN, PACKAGE = ROOT / "scripts" / "train", ROOT / "server" / "skimlight"
MANIFEST = json.loads((TRAIN / "manifest.json").read_text("utf-8"))
STEPS = MANIFEST["steps"]
CURE = "Run `python -m scripts.train`, and commit what it writes."


def checksum(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def result_of(record):
    identity = json.dumps(record["outputs"] or record["inputs"], sort_keys=True)
    return hashlib.sha256(identity.encode()).hexdigest()


def test_every_fitted_file_is_the_output_of_a_step():
    fitted = [
        path for glob in ("*.npz", "*.txt.xz", "lexicon.tsv", "hanzi.txt") for path in PACKAGE.rglob(glob)
    ]
    shipped = {path.relative_to(PACKAGE).as_posix(): checksum(path) for path in fitted}
    assert shipped == {name: sum_ for step in STEPS.values() for name, sum_ in step["outputs"].items()}, CURE


@pytest.mark.parametrize("name", STEPS)
def test_a_step_ran_on_the_present_labels_data_and_earlier_steps(name):
    inputs = STEPS[name]["inputs"]
    assert inputs["labels"] == {file: checksum(TRAIN / file) for file in inputs["labels"]}, CURE
    assert inputs["data"] == {file: MANIFEST["data"][file]["sha256"] for file in inputs["data"]}, CURE
    assert inputs["steps"] == {other: result_of(STEPS[other]) for other in inputs["steps"]}, CURE


def test_the_data_folder_holds_the_recorded_files(shared_data):
    recorded = {name: file["sha256"] for name, file in MANIFEST["data"].items()}
    assert recorded == {name: checksum(shared_data / name) for name in recorded}, CURE
