"""The titles of works, which quotation marks hold together through any small word."""

import numpy as np

from skimlight.arrays import offsets_of, shifted
from skimlight.languages.english.long_names import LONGEST_NAME
from skimlight.text.candidates import LINKED, Runs, whole_runs
from skimlight.text.syntax import Syntax
from skimlight.text.words import CAPITAL, CONTENT, NUMBER, POSSESSIVE, STOP


def quoted_titles(syntax: Syntax) -> Runs:
    """Quotations in which only small words lack a capital. An opening article is left out."""
    tokens = syntax.tokens
    marks = np.flatnonzero(tokens.among('"', "“", "”"))
    is_opener = (tokens.ends == shifted(tokens.starts, 1))[marks[:-1]]
    first, stop = marks[:-1][is_opener] + 1, marks[1:][is_opener]
    first += tokens.among("The", "A", "An")[first]
    stop -= tokens.among(",", ".")[stop - 1]
    capital = tokens.has(CAPITAL)
    belongs = ((capital & tokens.has(CONTENT)) | tokens.has(STOP | NUMBER | POSSESSIVE)) & syntax.allowed
    strays, small, content = map(offsets_of, (~belongs, tokens.has(STOP), tokens.has(CONTENT)))
    kept = (stop - first > 1) & (stop - first <= LONGEST_NAME) & capital[first] & capital[stop - 1]
    kept &= (strays[stop] == strays[first]) & (small[stop] > small[first]) & (content[stop] > content[first])
    return whole_runs(first[kept], stop[kept], LINKED)
