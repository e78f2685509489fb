import pytest

from skimlight.languages.registry import NAMES, language_of
from skimlight.papers.relatedness import encode


@pytest.mark.parametrize("code", NAMES)
def test_a_stop_list_is_applied_without_a_warning(code):
    stop_words = language_of(code).stop_words
    small = min(word for word in stop_words if word.isalpha())
    encoded = encode("jaccard", [f"{small} glacier"], [], ["glacier"], [], stop_words)
    assert encoded.texts[[0]].sum() == 1
