from pathlib import Path

import pytest

from scripts.harness.wiki import paragraphs
from skimlight import Document, Section, SkimlightError, find_terms, make_index, summarise_sections
from skimlight.document import limits
from skimlight.document.json_form import parse_document

TEXTS = ("Glacier retreat", "Sea level rises when an ice sheet melts.")


@pytest.mark.parametrize(
    "document",
    [
        *(gap.join(TEXTS) for gap in ("\n\n", "\r\n\r\n", "\n \t\n")),
        {"paragraphs": list(TEXTS)},
        Document([Section(list(TEXTS), level=1)]),
    ],
)
def test_every_form_of_a_document_gives_the_same_terms(index, document):
    expected = find_terms(paragraphs(*TEXTS), knowledge=index)
    assert expected.terms
    assert find_terms(document, knowledge=index) == expected


@pytest.mark.parametrize("job", [find_terms, summarise_sections, make_index])
@pytest.mark.parametrize(
    ("document", "cure"),
    [
        (Path("paper.pdf"), "read_file"),
        (list(TEXTS), "not a list"),
        (Document(TEXTS), "holds Sections"),
        (Document((Section(TEXTS[0]),)), "list of paragraphs"),
        (Document((Section(TEXTS, level=0),)), "level"),
        ({"id": True, "paragraphs": []}, "id must be"),
    ],
)
def test_a_mistaken_document_is_explained(job, document, cure):
    with pytest.raises(SkimlightError, match=cure):
        job(document)


@pytest.mark.parametrize("document", ["\n\n".join(TEXTS), paragraphs(*TEXTS)])
def test_the_limits_hold_for_every_form(monkeypatch, document):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 20)
    with pytest.raises(SkimlightError, match="limit is 20"):
        find_terms(document)


@pytest.mark.parametrize("pages", [12, [3, 4], [{"number": 1, "text": "Ice."}]])
def test_another_programs_pages_are_ignored(pages):
    assert parse_document({"paragraphs": ["Ice."], "pages": pages}).pages == ()
