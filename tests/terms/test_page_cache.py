import pytest

from scripts.harness.wiki import PAGE, paragraphs
from skimlight.document import Document, Section
from skimlight.terms.page_cache import is_worth_keeping, page_of


def test_a_page_is_analysed_once(index):
    assert page_of(PAGE, index) is page_of(PAGE, index)


def test_the_longest_article_is_kept_in_memory():
    assert is_worth_keeping(Document((Section(("ice " * 100,) * 5, "Heading"),) * 200))


@pytest.mark.parametrize(
    "document",
    [paragraphs("ice " * 250_000), paragraphs(title="ice " * 250_000), paragraphs(*["ice"] * 100_000)],
    ids=["text", "title", "tiny paragraphs"],
)
def test_a_huge_document_is_not(document):
    assert not is_worth_keeping(document)
