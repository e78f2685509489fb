"""Pages that could not be read are named wherever the document goes."""

import pytest
from click.testing import CliRunner

import skimlight
from scripts.harness.sample_files import pdf_of, text_at
from skimlight.cli.documents import terms
from skimlight.document import Document
from skimlight.document.unread import unread_notices
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.app import create_app
from tests.readers.producers import FOLDER
from tests.readers.test_pdf import FIRST, SECOND, column, read
from tests.readers.test_refusals import PICTURE
from tests.readers.test_route import post_bytes

SCANS = FOLDER / "cases" / "cover-sheet-then-9-scanned-pages.pdf"
NAMED = "Pages 2-10 were not read"


def test_scans_are_unread_even_with_a_stamp_but_blank_and_illustrated_pages_are_not():
    stamped = (
        text_at(60, 20, "This copy was downloaded from the library, and is for private study only.") + PICTURE
    )
    pages = ("".join(column(60, FIRST)), "", stamped, stamped, "".join(column(60, SECOND)) + PICTURE, PICTURE)
    assert read(pdf_of(*pages)).unread_pages == (3, 4, 6)


@pytest.mark.parametrize(
    ("pages", "named"),
    [((4,), "Page 4 was"), ((1, 2, 3, 7), "Pages 1-3, 7 were"), (range(1, 200, 2), "39 and 80 more were")],
)
def test_the_notice_names_ranges(pages, named):
    (notice,) = unread_notices(Document(unread_pages=tuple(pages)))
    assert named in notice.message


def test_the_routes_name_them():
    client = create_app(KnowledgeProvider(KnowledgeBase())).test_client()
    document = post_bytes(client, SCANS.read_bytes()).json
    assert document["unread_pages"] == list(range(2, 11))
    for answer in (
        document,
        *(client.post(f"/v1/{job}", json=document).json for job in ("terms", "sections")),
    ):
        assert (answer["notices"][0]["code"], NAMED in answer["notices"][0]["message"]) == (
            "unread-pages",
            True,
        )


def test_the_functions_name_them():
    document = skimlight.read_file(SCANS)
    for job in (skimlight.find_terms, skimlight.summarise_sections, skimlight.make_index):
        assert NAMED in job(document, knowledge=KnowledgeBase()).notices[0].message


def test_the_command_names_them_for_each_file():
    assert CliRunner().invoke(terms, [str(SCANS)] * 2).stderr.count(NAMED) == 2
