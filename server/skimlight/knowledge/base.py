"""`KnowledgeBase`, which joins the interfaces of ranking and lookup. It is what `knowledge=` takes."""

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
        """This knowledge without live Wikipedia, so that nothing is sent or cached."""
        return self

    def for_language(self, language: Language) -> "KnowledgeBase":
        """The knowledge for a language, which is empty if it has no index. Call this before `without`."""
        return self if language is self.language else _nothing_in(language)

    def count(self, *phrases: str) -> int:
        """The number of articles that hold all of these phrases."""
        return 0


@cache
def _nothing_in(language: Language) -> KnowledgeBase:
    """A language's empty knowledge. It is shared, since the page cache is keyed by the knowledge object."""
    nothing = KnowledgeBase()
    nothing.language = language
    return nothing
