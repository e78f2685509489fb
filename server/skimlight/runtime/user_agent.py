"""The User-Agent header."""

import re
from string import punctuation
from urllib.parse import quote

import requests

from skimlight.version import __version__


def user_agent(comment: str) -> str:
    """Build the header. Wikimedia rate-limits by the contact in `comment`, so there is no default one."""
    quoted = f" ({quote(comment, safe=' ' + re.sub('[()]', '', punctuation))})" if comment else ""
    return f"Skimlight/{__version__}{quoted} python-requests/{requests.__version__}"
