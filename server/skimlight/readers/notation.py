"""Write mathematics on one line, in plain text. The extension's `notation.js` does the same."""

import re

from skimlight.readers.characters import EXPONENT, superscript

LONGEST_FORMULA = 40
SEAM = "\u2009"
"""Becomes a space only between letters or digits, so that xᵢ times y is "x_i y"."""
ACCENTS = {
    **dict.fromkeys("¯‾―_", "\u0304"),
    **dict.fromkeys("^ˆ", "\u0302"),
    **dict.fromkeys("~˜", "\u0303"),
    **dict.fromkeys("→\u20d7", "\u20d7"),
    "˙": "\u0307",
}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_DOUBLE_STRUCK = str.maketrans("CNQRZ", "ℂℕℚℝℤ")
_SIMPLE = re.compile(r"√?(?:\d+(?:\.\d+)?|.)[⁰¹²³⁴-⁹₀-₉]*|\([^()]*\)")
_RELATION = re.compile(r"(?<=[^(\[{⟨]) ?(:=|[=<>≤≥≠≈≡∼≅∝∈∉⊂⊆⊃⊇→↦⇒⇔⟹⟺∣]) ?")
_OPERATOR = re.compile(r"(?<=[\w)\]}|′!⋯∞]) ?([+−×±∪∩]) ?(?=[^)\]},])")


class NotLinearError(Exception):
    """The formula cannot be written on one line, or uses notation that is not known here."""


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _script(sign: str, text: str) -> str:
    return f"{sign}{text if text.isalnum() else _grouped(text)}{SEAM}"


def raised(text: str) -> str:
    text = text.strip()
    if EXPONENT.fullmatch(text):
        return superscript(text)
    return text.replace("∘", "°") if re.fullmatch("[′″∘]*", text) else _script("^", text)


def lowered(text: str) -> str:
    text = text.strip()
    return text.translate(_SUBSCRIPTS) if re.fullmatch("[0-9]*", text) else _script("_", text)


def fraction(above: str, below: str) -> str:
    return f"{SEAM}{_grouped(above)}/{_grouped(below)}{SEAM}"


def root(text: str) -> str:
    return f"√{_grouped(text)}{SEAM}"


def accented(text: str, accent: str) -> str:
    if len(text) != 1 or accent not in ACCENTS:
        raise NotLinearError
    return text + ACCENTS[accent]


def double_struck(text: str) -> str:
    return text.translate(_DOUBLE_STRUCK)


def spaced(text: str) -> str:
    """Space a whole formula as print does. Its own ellipsis becomes "⋯", which is no hole."""
    text = re.sub(r"…|\.\.\.", "⋯", re.sub("[\u2061-\u2064]", "", text))
    text = re.sub(rf"(?<=\w){SEAM}+(?=\w)(?![⁰¹²³⁴-⁹])", " ", text).replace(SEAM, "")
    text = _OPERATOR.sub(r" \1 ", _RELATION.sub(r" \1 ", " ".join(text.split())))
    return " ".join(re.sub(r"(?<!\d),|,(?!\d)", ", ", text).split())
