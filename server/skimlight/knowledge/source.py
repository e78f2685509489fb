"""The base of both interfaces. Their default methods give the answers for when there is no index."""

from typing import Self

from skimlight.document import Notice
from skimlight.document.article import Article
from skimlight.languages.english.language import ENGLISH
from skimlight.text.language import Language

NO_INDEX = Notice(
    "no-index", "No Wikipedia index is in use, so results are rougher. Run `skimlight kb get` to add one."
)


class Source:
    language: Language = ENGLISH

    size = 0
    """The number of articles."""

    def notices(self) -> tuple[Notice, ...]:
        if self.size:
            return ()
        if self.language.code == "en":
            return (NO_INDEX,)
        cure = f"Run `skimlight kb get {self.language.code}` to add one."
        message = f"No {self.language.name} Wikipedia index is in use, so results are rougher. {cure}"
        return (Notice(NO_INDEX.code, message),)

    def without(self, title: str) -> Self:
        """A view whose every answer leaves out one article: a page must not match its own copy."""
        return self

    def article(self, title: str) -> Article | None:
        """The whole article with this title or alias."""
        return None

    def containing(self, phrase: str, limit: int) -> list[Article]:
        """The articles most about a phrase, among those that hold it."""
        return []
