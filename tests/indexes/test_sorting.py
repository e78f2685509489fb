import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from skimlight.arrays import order_by

KEYS = st.sampled_from([0, 1, 2**63, 2**64 - 2, 2**64 - 1])


@given(st.lists(st.tuples(KEYS, st.integers(0, 3) | st.integers(0, 2**62))))
def test_the_order_is_that_of_lexsort(rows):
    keys, then = np.array([key for key, _ in rows], np.uint64), np.array([n for _, n in rows], np.int64)
    assert order_by(keys, then).tolist() == np.lexsort((then, keys)).tolist()
