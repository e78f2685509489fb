"""How Skimlight names itself to other servers."""

import re
from string import punctuation
from urllib.parse import quote

import requests

from skimlight.version import __version__


def user_agent(comment: str) -> str:
    """Wikimedia counts requests by the contact in `comment`, so all users would share a project-wide one."""
    quoted = f" ({quote(comment, safe=' ' + re.sub('[()]', '', punctuation))})" if comment else ""
    return f"Skimlight/{__version__}{quoted} python-requests/{requests.__version__}"
