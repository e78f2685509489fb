"""Both interfaces together: what `knowledge=` takes."""

from typing import Literal, TypedDict

from skimlight.knowledge.encyclopedia import Encyclopedia
from skimlight.knowledge.evidence import PhraseEvidence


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

    def count(self, *phrases: str) -> int:
        """The number of articles that hold all of these phrases."""
        return 0
