"""A request's use of the index, which may be replaced meanwhile, or turn out to be damaged."""

from collections.abc import Callable
from typing import TypeVar

from skimlight.errors import SkimlightError
from skimlight.indexes.damage import explained_damage
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.knowledge.store import StoredLocalIndex, let_go, open_indexes

T = TypeVar("T")


def with_knowledge(provider: KnowledgeProvider, job: Callable[[KnowledgeBase], T]) -> T:
    """A job that meets damage is done again with whatever stands in, whose notices tell of the damage."""
    knowledge, indexes = provider.current(), open_indexes()
    try:
        with explained_damage(lambda: (index.folder for index in open_indexes())):
            return job(knowledge)
    except SkimlightError as error:
        # The job may have been the first to open its language's index.
        indexes += open_indexes()
        if error.code != "damaged-index" or not _has_changed(provider, knowledge, indexes):
            raise
    finally:
        if _has_changed(provider, knowledge, indexes):
            let_go()
    return with_knowledge(provider, job)


def _has_changed(
    provider: KnowledgeProvider, knowledge: KnowledgeBase, indexes: list[StoredLocalIndex]
) -> bool:
    return provider.current() is not knowledge or not set(indexes) <= set(open_indexes())
