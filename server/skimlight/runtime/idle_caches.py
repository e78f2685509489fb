"""What is kept only to save time, and can be loaded or worked out again. An idle server lets it go."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import RLock
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakSet

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")

_caches: "WeakSet[_lru_cache_wrapper[object]]" = WeakSet()


def idle_cache(function: Callable[..., T], size: int | None = None) -> "_lru_cache_wrapper[T]":
    """With no `size` it is taken for a slow load, which threads wait for and do not repeat."""
    cached = _registered(function, size)
    if size:
        return cached
    loading = RLock()

    @wraps(function)
    def in_turn(*arguments: object) -> T:
        with loading:
            return cached(*arguments)

    return _registered(in_turn, None)


def _registered(function: Callable[..., T], size: int | None) -> "_lru_cache_wrapper[T]":
    cached = lru_cache(size)(function)
    _caches.add(cached)
    return cached


def clear_idle_caches() -> None:
    for cached in list(_caches):
        cached.cache_clear()
