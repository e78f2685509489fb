"""Array types, and the numpy idioms that several modules share."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]
Records = NDArray[np.void]


class Rows(Protocol):
    """A table of vectors: an array, or something that computes the rows when they are asked for."""

    def __getitem__(self, rows: Ints | slice, /) -> Floats: ...

    def __matmul__(self, other: Floats, /) -> Floats: ...


def batches(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def unit(vectors: Floats) -> Floats:
    """Rows scaled to length 1; a zero row stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-9)[..., None]
    return scaled


def rectified(values: Floats) -> Floats:
    """Apply ReLU in place. numpy compares with an array four times as fast as with a scalar."""
    positive: Floats = np.maximum(values, np.zeros_like(values), out=values)
    return positive


def row_dots(left: Rows, left_rows: Ints, right: Rows, right_rows: Ints) -> Floats:
    """The dot product of each pair of rows, in batches that fit the processor's cache."""
    dots = np.empty(len(left_rows), np.float32)
    for batch in batches(len(dots), 256):
        dots[batch] = np.vecdot(left[left_rows[batch]], right[right_rows[batch]])
    return dots


def offsets_of(lengths: Ints | Bools) -> Ints:
    """Where each of several runs begins, followed by where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=offsets[1:])
    return offsets


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, joined."""
    offsets = offsets_of(lengths)
    joined: Ints = np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(lengths)
    return joined


def sum_rows(table: Floats, rows: Ints, offsets: Ints, weights: Floats | None = None) -> Floats:
    """The weighted sum of table[rows[a:b]] for each pair of neighbouring offsets."""
    values = np.ones(len(rows), np.float32) if weights is None else weights.astype(np.float32)
    sums: Floats = csr_array((values, rows, offsets), shape=(len(offsets) - 1, len(table))) @ table
    return sums


def shifted(values: NDArray[Any], by: int) -> NDArray[Any]:
    """result[i] = values[i + by], with zeros past either end."""
    result = np.zeros(values.shape, values.dtype)
    if by > 0:
        result[:-by] = values[by:]
    else:
        result[-by:] = values[: max(len(values) + by, 0)]
    return result


def is_any_of(values: Ints, few: Iterable[int]) -> Bools:
    """`np.isin` for a few values, without its set-up cost."""
    found = np.zeros(len(values), bool)
    for value in few:
        found |= values == int(value)
    return found


def run_starts(*columns: NDArray[Any]) -> Bools:
    """True for each row that differs from the row before it."""
    starts = np.ones(len(columns[0]), bool)
    starts[1:] = np.logical_or.reduce([column[1:] != column[:-1] for column in columns])
    return starts


def rank_in_run(starts: Bools) -> Ints:
    """Each row's place in its run, counted from 0."""
    index = np.arange(len(starts))
    return index - np.maximum.accumulate(np.where(starts, index, 0))


def group_sum(groups: Ints, values: NDArray[Any], count: int) -> Floats:
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


def group_max(groups: Ints, values: NDArray[Any], count: int, floor: float = 0.0) -> Floats:
    highest = np.full(count, floor)
    np.maximum.at(highest, groups, values.astype(np.float64))
    return highest


def best_first(scores: Floats) -> Ints:
    """Indices by falling score; ties keep their order."""
    return np.argsort(-scores, kind="stable")


def order_by(keys: Keys, then: Ints) -> Ints:
    """Argsort by `keys`, then by non-negative `then`, stably. Packed integers sort faster than `lexsort`."""
    row_bits, then_bits = len(keys).bit_length(), int(then.max(initial=0)).bit_length()
    if 2 * row_bits + then_bits > 63:
        return np.lexsort((then, keys))
    rows = np.argsort(keys)
    packed = (np.cumsum(run_starts(keys[rows])) << then_bits | then[rows]) << row_bits | rows
    packed.sort()
    order: Ints = packed & (1 << row_bits) - 1
    return order
