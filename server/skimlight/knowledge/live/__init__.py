"""Live Wikipedia, or any other MediaWiki, as a KnowledgeBase."""

from collections.abc import Callable

from skimlight.knowledge.base import KnowledgeBase


def with_live(
    base: KnowledgeBase, *, background: bool, progress: Callable[[int, int], None] | None = None
) -> KnowledgeBase:
    return base
