"""Live Wikipedia, or any other MediaWiki, as a KnowledgeBase. It is loaded only when it is used."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skimlight.knowledge.base import KnowledgeBase


def with_live(
    base: "KnowledgeBase", *, background: bool, progress: Callable[[int, int], None] | None = None
) -> "KnowledgeBase":
    """Add live results for each page's best terms to `base`. `progress` is called with (done, total)."""
    from skimlight.knowledge.live.fetchers import BackgroundFetcher, WaitingFetcher
    from skimlight.knowledge.live.shortlist import WithLive

    return WithLive(base, BackgroundFetcher() if background else WaitingFetcher(progress))
