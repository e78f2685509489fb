"""The order that `np.lexsort` gives, but sooner: numpy sorts plain numbers with vector instructions."""

import numpy as np

from skimlight.arrays import Ints, Keys, run_starts


def order_by(keys: Keys, then: Ints) -> Ints:
    """By key, then by a number that is not negative, and ties in their own order."""
    row_bits, then_bits = len(keys).bit_length(), int(then.max(initial=0)).bit_length()
    if 2 * row_bits + then_bits > 63:
        return np.lexsort((then, keys))
    rows = np.argsort(keys)
    packed = (np.cumsum(run_starts(keys[rows])) << then_bits | then[rows]) << row_bits | rows
    packed.sort()
    order: Ints = packed & (1 << row_bits) - 1
    return order
