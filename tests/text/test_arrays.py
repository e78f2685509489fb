import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from skimlight.arrays import is_any_of
from skimlight.text.tagger import Tag

TAGS = st.lists(st.sampled_from(Tag))


@given(TAGS, TAGS)
def test_a_few_values_are_found_as_numpy_finds_them(tags, few):
    values = np.array(tags, np.int8)
    assert is_any_of(values, few).tolist() == np.isin(values, few).tolist()
