"""The model-labelled training data. README.md has each file's format and instructions."""

from pathlib import Path

FOLDER = Path(__file__).parent


def label_rows(name: str) -> list[list[str]]:
    """Read a label file as rows of fields."""
    lines = (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]
