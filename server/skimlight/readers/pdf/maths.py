"""Tell mathematics from words in a PDF's text, which has no markup for it."""

import re
from functools import lru_cache
from itertools import groupby

from skimlight.document.holes import HOLE
from skimlight.readers.blocks import FORMULA_END, FORMULA_START, count_words, is_cjk

_SIGNS = r"=<>^⟨⟩‖×±\u2190-\u22ff\U0001d400-\U0001d7ff"
_NOTATION = re.compile(rf"[{_SIGNS}]|(?<![A-Za-z]{{2}})(?<=\w)_")
_MATHS = re.compile(rf"[{_SIGNS}{HOLE}+|_α-ω\uf8e0-\uf8ff]")
_FUNCTIONS = "arg|argm..|cos|det|dim|exp|inf|lim|log|max|min|mod|sin|sup|tan"
_LETTER = r"[^\W\d_Α-ω⁰-₉¹²³\U0001d400-\U0001d7ff]"
_WORD = re.compile(
    rf"(?<![\w^])(?!(?:{_FUNCTIONS})\b)(?:{_LETTER}{{3,}}|[α-ωά-ώ]{{4,}}|a[nst]|b[ey]|i[fnst]|o[fnr]|to|[Ww]e)(?![\w(])"
)
_HOLES = re.compile(rf"(?<!\S){HOLE}(?:[,;]?(?: [^\s.]{{1,2}})? {HOLE})+")


@lru_cache(maxsize=4096)
def prose_words(text: str) -> int:
    """Count the words, but not variables, numbers or the names of functions."""
    if not text.isascii() and sum(map(is_cjk, text)) > 3:
        return count_words(text)
    return len(_WORD.findall(text))


def has_maths(text: str) -> bool:
    return _MATHS.search(text) is not None


def is_formula(text: str) -> bool:
    """Whether text is mathematics with hardly a word. A few short ones, such as "for all", may be in it."""
    return has_maths(text) and prose_words(text) < 3 and 4 * len("".join(_WORD.findall(text))) < len(text)


def with_formulas_marked(line: str) -> str:
    """Set the formula marks around each stretch of a line that has signs, and no words between them."""
    if HOLE in line:
        line = _HOLES.sub(HOLE, line)
    if not _NOTATION.search(line):
        return line
    stretches = groupby(line.split(), _is_operand)
    texts = ((is_maths, " ".join(tokens)) for is_maths, tokens in stretches)
    return " ".join(
        _marked(text) if is_maths and _NOTATION.search(text) else text for is_maths, text in texts
    )


def _is_operand(token: str) -> bool:
    return HOLE not in token and not prose_words(token) and not any(map(is_cjk, token))


def _marked(formula: str) -> str:
    bare = formula.rstrip(".,;:-")
    return f"{FORMULA_START}{bare}{FORMULA_END}{formula[len(bare) :]}"
