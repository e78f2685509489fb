"""The command that prints labels beside their text, run on a made-up version of one labelled page."""

import json
import lzma
import os
import subprocess
import sys

import pytest

from scripts.harness.support import ROOT

PAGE = "AP880409-0015"
FIRST = "William Gray blames El Nino for one quiet hurricane season."
SECOND = "A drought in West Africa also calms Atlantic hurricanes."


@pytest.fixture
def labels(tmp_path):
    def run(paragraphs, *arguments):
        page = {"id": PAGE, "title": "", "sections": [{"paragraphs": paragraphs}]}
        files = {
            "keyphrases/duc2001": json.dumps(page),
            "keyphrases/kpcrowd": "",
            "keyphrases/semeval2010": "",
            "textbooks/openstax": "",
            "questions/covidqa": "",
            "salience/sel": "",
        }
        for name, text in files.items():
            path = tmp_path / f"{name}.dev.jsonl.xz"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(lzma.compress(text.encode()))
        command = [sys.executable, "-m", "scripts.train.labels", *arguments, "--page", PAGE]
        environment = os.environ | {"SKIMLIGHT_DATA": str(tmp_path), "PYTHONUTF8": "1"}
        return subprocess.run(
            command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", check=False
        )

    return run


def test_each_label_is_printed_beside_its_text(labels):
    run = labels([FIRST, SECOND], "highlights", "key_sentences")
    assert run.returncode == 0, run.stderr
    lines = run.stdout.splitlines()
    excerpt = "William Gray blames El Nino for one quiet [hurricane season]."
    assert f"highlights | {PAGE} | ~ | hurricane seasons | {excerpt}" in lines
    assert f"key_sentences | {PAGE} | + | 0.1.0 | {SECOND}" in lines


def test_labels_that_match_nothing_fail_by_name(labels):
    run = labels([FIRST], "highlights", "key_sentences", "definitions", "--check")
    assert run.returncode == 1
    assert run.stdout.splitlines() == [
        "highlights: 5 labels, 2 unmatched",
        "key_sentences: 2 labels, 1 unmatched",
        "definitions: 8 labels, 8 unmatched",
    ]
    assert all(name in run.stderr for name in ("Atlantic hurricanes", "0.1.0", "7341131a:7"))
    assert "El Nino" not in run.stderr
