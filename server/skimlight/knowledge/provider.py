"""What the server asks for its knowledge, which may change while it runs."""

from skimlight.indexes.progress import Progress
from skimlight.knowledge.base import KnowledgeBase


class KnowledgeProvider:
    """This one never changes, and never downloads."""

    def __init__(self, knowledge: KnowledgeBase) -> None:
        self._knowledge = knowledge

    def current(self) -> KnowledgeBase:
        return self._knowledge

    def download(self) -> Progress | None:
        """The progress of a download or build, for /v1/status."""
        return None
