"""Say where a sheet's words come from."""

from contextlib import suppress
from urllib.parse import quote, urlsplit

WIKIPEDIA_LICENCE = ("CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/")


def web_address(url: str) -> str:
    """Return an address that is safe in a link, or "" unless it is on the web."""
    with suppress(ValueError):
        if urlsplit(url).scheme in ("http", "https"):
            return quote(url.strip(), safe="%/:?#=&@+,;~!*")
    return ""


def is_wikipedia(url: str) -> bool:
    with suppress(ValueError):
        return f".{urlsplit(url).hostname}".endswith(".wikipedia.org")
    return False


def credit_for(title: str, url: str) -> str:
    """Name a page, with its licence where that is known."""
    return f"{title}, Wikipedia, {WIKIPEDIA_LICENCE[0]}" if is_wikipedia(url) else title
