"""Small, model-labelled files, each of which stands for a way of losing or garbling text."""

import json

import pytest

import skimlight
from scripts.harness.sample_files import paragraphs
from tests.readers.producers import FOLDER

CASES = [json.loads(line) for line in (FOLDER / "cases" / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    document = skimlight.read_file(FOLDER / "cases" / case["file"])
    headings = [section.heading for section in document.sections]
    text = "\n".join([document.title, *headings, *paragraphs(document)])
    assert [words for words in case.get("must_contain", []) if words not in text] == []
    assert [words for words in case.get("must_not_contain", []) if words in text] == []
    assert [words for words in case.get("once", []) if text.count(words) != 1] == []
    assert [heading for heading in case.get("headings", []) if heading not in headings] == []
    assert [heading for heading in case.get("not_headings", []) if heading in headings] == []
