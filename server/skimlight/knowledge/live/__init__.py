"""Live Wikipedia, or any other MediaWiki, as a KnowledgeBase. It is loaded only when it is used."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skimlight.knowledge.base import KnowledgeBase


def with_live(
    base: "KnowledgeBase", *, background: bool, progress: Callable[[int, int], None] | None = None
) -> "KnowledgeBase":
    """`base`, with the wiki's help for each page's best terms. `progress` hears of terms done and in all."""
    from skimlight.knowledge.live.fetchers import BackgroundFetcher, WaitingFetcher
    from skimlight.knowledge.live.shortlist import WithLive

    return WithLive(base, BackgroundFetcher() if background else WaitingFetcher(progress))
