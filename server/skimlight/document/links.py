"""Build article URLs, and name the wiki and licence behind a URL."""

import re
from urllib.parse import quote

_ORIGIN = re.compile(r"https?://([^\s/?#@\\]+)(?:[/?#]|$)", re.IGNORECASE)
_WIKIPEDIA = re.compile(r"([a-z-]+)(?:\.m)?\.wikipedia\.org")
_WIKIPEDIA_LICENCE = ("CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/")
_EDITIONS = {
    **{"en": "English", "simple": "Simple English", "de": "German", "fr": "French", "es": "Spanish"},
    **{"pt": "Portuguese", "it": "Italian", "nl": "Dutch", "pl": "Polish", "ru": "Russian"},
    **{"zh": "Chinese", "ja": "Japanese"},
}


def page_url(pages: str, title: str, unescaped: str = "(),:'/!") -> str:
    return pages + quote(title.replace(" ", "_"), safe=unescaped, errors="replace")


def article_url(api_address: str, title: str) -> str:
    host, folder = _host(api_address), api_address.rpartition("/")[0]
    pages = f"https://{host}/wiki/" if _WIKIPEDIA.fullmatch(host) else f"{folder}/index.php?title="
    return page_url(pages, title, "(),:'/")


def web_link(url: str) -> str:
    """Return the URL if it is http(s), and otherwise ""."""
    return url if _host(url) else ""


def wiki_name(url: str) -> str:
    if edition := _WIKIPEDIA.fullmatch(_host(url)):
        return (
            f"{_EDITIONS[edition[1]]} Wikipedia" if edition[1] in _EDITIONS else f"Wikipedia ({edition[1]})"
        )
    return _host(url) or "Local index"


def licence_of(url: str) -> tuple[str, str]:
    """Return the name and URL of the licence of a page's text. Only Wikipedia's is known."""
    return _WIKIPEDIA_LICENCE if _WIKIPEDIA.fullmatch(_host(url)) else ("", "")


def _host(url: str) -> str:
    origin = _ORIGIN.match(url)
    return origin[1].lower() if origin else ""
