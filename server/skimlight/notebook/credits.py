"""Say where a sheet's words come from."""

from contextlib import suppress
from urllib.parse import quote, urlsplit


def web_address(url: str) -> str:
    """Return an address that is safe in a link, or "" unless it is on the web."""
    with suppress(ValueError):
        if urlsplit(url).scheme in ("http", "https"):
            return quote(url.strip(), safe="%/:?#=&@+,;~!*")
    return ""


def credit_for(title: str, url: str) -> str:
    """Name a page, with its licence where that is known."""
    with suppress(ValueError):
        if f".{urlsplit(url).hostname}".endswith(".wikipedia.org"):
            return f"{title}, Wikipedia, CC BY-SA 4.0"
    return title
