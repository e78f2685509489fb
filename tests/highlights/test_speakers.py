import pytest

from scripts.harness.wiki import paragraphs
from skimlight.highlights.speakers import speaker_discounts
from skimlight.terms.page_cache import page_of


def discount(knowledge, *texts):
    page = page_of(paragraphs(*texts), knowledge)
    row = page.analysis.texts(page.evidence.usual).index("Ann Marsh")
    return speaker_discounts(page.analysis, page.evidence)[row]


@pytest.mark.parametrize(
    "text",
    [
        "The port will close, Ann Marsh said.",
        '"The port will close," said Ann Marsh, who runs it.',
        "Ann Marsh, who runs the port, said that it will close.",
        "According to Ann Marsh, the port will close.",
    ],
)
def test_someone_who_is_only_quoted_counts_for_less(knowledge, text):
    assert discount(knowledge, text) < 1


@pytest.mark.parametrize(
    "text",
    [
        "Ann Marsh founded the port.",
        "The mayor said Ann Marsh founded the port.",
        "Ann Marsh, who runs the port, is away. The mayor said so.",
        "The port will close, Ann Marsh said. " + "Then Marsh built another. " * 6,
    ],
)
def test_someone_in_the_story_does_not(knowledge, text):
    assert discount(knowledge, text) == 1
