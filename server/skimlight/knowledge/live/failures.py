"""The error for a failed request. No message quotes the request, which holds the reader's term."""

from skimlight.document import Notice
from skimlight.errors import SkimlightError


class Unavailable(SkimlightError):
    def __init__(self, message: str, *, passing: bool = False, retry_after: float = 0) -> None:
        super().__init__("live-unavailable", message)
        self.passing = passing
        """Whether asking again may help."""
        self.retry_after = retry_after


def notice_of(error: SkimlightError) -> Notice:
    return Notice("live-unavailable", error.message)
