"""Raised figures, which would change a number if they were set on the line: 10⁶ is not 106."""

import re

EXPONENT = re.compile(r"[-−–+]?\d{1,3}[-−+]?")
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def raised(exponent: str) -> str:
    return exponent.translate(_RAISED)
