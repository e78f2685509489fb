"""What is kept only to save time, and can be loaded or worked out again. An idle server lets it go."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakSet

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")

_caches: "WeakSet[_lru_cache_wrapper[object]]" = WeakSet()


def until_idle(function: Callable[..., T], size: int | None = None) -> "_lru_cache_wrapper[T]":
    cached = lru_cache(size)(function)
    _caches.add(cached)
    return cached


def forget_spares() -> None:
    for cached in list(_caches):
        cached.cache_clear()
