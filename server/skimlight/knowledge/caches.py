"""Caches that are cleared when the index changes, since their entries would keep its files open."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")

_clearers: list[Callable[[], None]] = []


def cache_with_index(size: int) -> "Callable[[Callable[..., T]], _lru_cache_wrapper[T]]":
    """An `lru_cache` that is emptied when another index comes into use."""

    def cached(function: Callable[..., T]) -> "_lru_cache_wrapper[T]":
        wrapper = lru_cache(size)(function)
        _clearers.append(wrapper.cache_clear)
        return wrapper

    return cached


def clear_caches() -> None:
    for clear in _clearers:
        clear()
