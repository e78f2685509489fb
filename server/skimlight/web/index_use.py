"""A request's use of the index, which may be replaced meanwhile, or turn out to be damaged."""

from collections.abc import Callable
from typing import TypeVar

from skimlight.errors import SkimlightError
from skimlight.indexes.damage import explained_damage
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.knowledge.store import folder_of, let_go

T = TypeVar("T")


def with_knowledge(provider: KnowledgeProvider, job: Callable[[KnowledgeBase], T]) -> T:
    """A job that meets damage is done again with whatever stands in, whose notices tell of the damage."""
    knowledge = provider.current()
    try:
        with explained_damage(lambda: folder_of(knowledge)):
            return job(knowledge)
    except SkimlightError as error:
        if error.code != "damaged-index" or provider.current() is knowledge:
            raise
    finally:
        if provider.current() is not knowledge:
            let_go()
    return with_knowledge(provider, job)
