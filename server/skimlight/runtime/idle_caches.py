"""Caches that the server clears when it is idle, to give their memory back."""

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
    """Memoise a function. With no `size` it is a slow loader, so concurrent callers share one load."""
    cached = _registered(function, size)
    if size:
        return cached
    loading = RLock()

    @wraps(function)
    def locked(*arguments: object) -> T:
        with loading:
            return cached(*arguments)

    return _registered(locked, None)


def _registered(function: Callable[..., T], size: int | None) -> "_lru_cache_wrapper[T]":
    cached = lru_cache(size)(function)
    _caches.add(cached)
    return cached


def clear_idle_caches() -> None:
    for cached in list(_caches):
        cached.cache_clear()
