"""Cut text into tokens."""

import re

import numpy as np

from skimlight.arrays import Ints
from skimlight.text.spelling import INVISIBLE

_RUN = rf"\w[\w\u0300-\u036f{INVISIBLE}]*+"
_JOINER = r"""(?: [-\u2010\u2011\u2013&@]
    | ['’](?![sS]\b)               # O'Brien and don't, but not a possessive
    | \.(?=[a-z0-9]|[A-Z]{3})      # Node.js, 3.14, ASP.NET
    | (?<=[A-Z])/(?=[A-Z0-9])      # TCP/IP
    | (?<=\d),(?=\d{3}) )"""
_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Capt|Sgt|Sen|Rep|Gov|Rev|Fig|Figs|Eq|No|Vol|Ph\\.D"
    "|Jan|Feb|Aug|Sept|Oct|Nov|Dec|Inc|Corp|Co|Ltd|vs|cf|al|pp|ca|approx|etc|viz|v|c|p"
)
_TOKEN = re.compile(
    rf"""(
      [a-z]++(?=[ ,])                                   # most words, at little cost
    | (?:https?://|ftp://|www\.)\S*[^\s.,;:!?)\]"”]
    | \[(?:\d[\d,–\- ]{{0,30}}|[a-z]|(?:note|nb)\ \d+|[a-z]+\ needed)\]
    | (?:[A-Za-z]\.){{2,8}}(?:-[a-z]+)?
    | (?:{_ABBREVIATIONS})\.(?!\w)
    | [A-HJ-Z]\.(?=\s[A-Z])                             # an initial, unless the tags say otherwise
    | (?<=\w)['’][sS]\b
    | (?<!\S)\.[A-Z]{{2,}}\b                            # .NET
    | {_RUN}(?:{_JOINER}{_RUN})*+(?:\+\+\d*|[+\#](?!\w))?
    | [^\s{INVISIBLE}]
    )""",
    re.VERBOSE,
)


def token_texts(text: str) -> list[str]:
    return _TOKEN.findall(text)


def split_tokens(text: str) -> tuple[list[str], Ints, Ints]:
    """The tokens, and where each starts and ends, in code points."""
    pieces = _TOKEN.split(text)
    ends = np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces)))
    return pieces[1::2], ends[:-1:2], ends[1::2]
