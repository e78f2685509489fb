"""Both interfaces together: what `knowledge=` takes."""

from functools import cache
from typing import Literal, TypedDict

from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.knowledge.evidence import PhraseEvidence
from skimlight.text.language import Language


class Description(TypedDict):
    kind: Literal["vectors", "local"]
    name: str
    articles: int
    live: bool


class KnowledgeBase(PhraseEvidence, Encyclopedia):
    def describe(self) -> Description:
        return {"kind": "vectors", "name": "bundled vectors", "articles": 0, "live": False}

    def local(self) -> "KnowledgeBase":
        """The part that sends nothing and stores nothing."""
        return self

    def for_language(self, language: Language) -> "KnowledgeBase":
        """What is known in this language: its own index, or none. Call it before `without`."""
        return self if language is self.language else _nothing_in(language)

    def count(self, *phrases: str) -> int:
        """The number of articles that hold all of these phrases."""
        return 0


@cache
def _nothing_in(language: Language) -> KnowledgeBase:
    """One for each language, since pages are cached by the knowledge that ranked them."""
    nothing = KnowledgeBase()
    nothing.language = language
    return nothing
