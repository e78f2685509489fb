import io

import pytest

from skimlight.errors import SkimlightError
from skimlight.readers.files import read_document, read_documents

SECTION = '{"paragraphs": ["Ice melts."]}'


@pytest.mark.parametrize("count", [2, 5000])
def test_one_document_with_a_section_on_each_line_is_not_json_lines(count):
    text = '{"sections": [\n' + ",\n".join([SECTION] * count) + "]}"
    assert len(read_document(io.BytesIO(text.encode()), "page.json").sections) == count


@pytest.mark.parametrize("first", ['{"paragraphs": [', '{"paragraphs": ["Ice', '{"oops"}'])
def test_a_broken_first_line_costs_only_itself(first):
    readings = read_documents(io.BytesIO("\n".join([first, *[SECTION] * 3]).encode()), "-")
    assert [isinstance(outcome, SkimlightError) for outcome, _ in readings] == [True, False, False, False]
