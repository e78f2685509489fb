"""The server's handle on its knowledge, which may change while it runs."""

from skimlight.indexes.catalogue import get_command
from skimlight.indexes.progress import Progress
from skimlight.knowledge.base import KnowledgeBase


class KnowledgeProvider:
    """Provides fixed knowledge, and never downloads."""

    def __init__(self, knowledge: KnowledgeBase) -> None:
        self._knowledge = knowledge

    def current(self) -> KnowledgeBase:
        return self._knowledge

    def download(self, language: str = "en") -> Progress | None:
        """The progress of a download or build, for /v1/status."""
        return None

    def articles(self, language: str) -> int:
        """The number of articles in a language's index, found without opening it."""
        knowledge = self.current()
        return knowledge.size if knowledge.language.code == language else 0

    def get_index(self, language: str) -> Progress | None:
        """Begin to get a language's starter index, unless it has an index or one is on its way."""
        if self.articles(language):
            return None
        return Progress("failed", f"This server does not download. Run `{get_command(language)}`.")

    def cancel_download(self, language: str) -> None:
        """Stop a language's download or build, if one is under way."""
