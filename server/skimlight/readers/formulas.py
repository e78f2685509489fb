"""Read a formula's markup: MathML, KaTeX, MathJax, MediaWiki's, TeX, or a picture that has its TeX as `alt`.

The extension's `formulas.js` does the same.
"""

import re
from itertools import islice

from skimlight.document.holes import HOLE
from skimlight.readers import notation
from skimlight.readers.elements import Element, classes_of, text_of
from skimlight.readers.notation import LONGEST_FORMULA, SEAM, NotLinearError
from skimlight.readers.tex import tex_text

_TAGS = ("math", "m:math", "mml:math", "mjx-container")
_CLASS = re.compile(
    r"katex(?:-display)?|MathJax\w*|math|texhtml|mwe-math-element|mwe-math-fallback-image-\w+|"
    r"ltx_Math|ltx_equation\w*"
)
_DISPLAY_CLASS = re.compile(r"(?:katex-|MathJax\w*_)?[dD]isplay|mwe-math-element-block")
_DELIMITED = re.compile(r"(\\[(\[]|\$\$?)(.*?)(?:\\[)\]]|\$\$?)", re.DOTALL)
_PUNCTUATION = re.compile(r"(?<!\\)(?<!\\right)(?<!\.)([.,;])(?:[\s}$]|\\[)\],;]|\\end\{[\w*]+\})*$")
_DESCRIPTION = re.compile(r"(?<![\\{A-Za-z])[A-Za-z][a-z]{3}")
_MOST_ELEMENTS = 100
_ROWS = ("math", "mrow", "mstyle", "mpadded", "semantics")
_HTML_ROWS = ("span", "i", "b", "em", "strong", "var", "a", "sub", "sup")
_HTML_CLASSES = {"texhtml", "mvar", "nowrap", "math", "inline"}


def is_formula(element: Element) -> bool:
    if element.tag == "script":
        return str(element.get("type", "")).startswith("math/tex")
    is_marked = element.tag in _TAGS or any(map(_CLASS.fullmatch, classes_of(element)))
    # These classes also style the logos of TeX and LaTeX.
    if not {"tex", "latex"}.isdisjoint(classes_of(element)):
        is_marked = is_marked or element.tag == "img" or any(sign in text_of(element) for sign in "\\$")
    return is_marked and next(element.iterdescendants("p", "h1", "h2", "h3"), None) is None


def is_second_copy(element: Element) -> bool:
    """Whether this is the preview or the source that MathJax 2 keeps beside a formula."""
    if element.tag != "script":
        return "MathJax_Preview" in classes_of(element)
    before = element.getprevious()
    if before is None or (before.tail or "").strip():
        return False
    return is_formula(before) and before.tag != "script" and not is_second_copy(before)


def formula_text(element: Element) -> str:
    """Return a short inline formula as text. Any other is a hole, with the punctuation that ended it."""
    math = next(element.iter("math", "m:math", "mml:math"), None)
    source = _source(element, math)
    try:
        if not _is_displayed(element, math, source):
            text = notation.spaced(_linear(element, math, source))
            if 0 < len(text) <= LONGEST_FORMULA:
                return text
    except NotLinearError:
        pass
    ending = _PUNCTUATION.search((source or text_of(element if math is None else math)).strip()[-40:])
    return HOLE + (ending[1] if ending else "")


def _is_displayed(element: Element, math: Element | None, source: str) -> bool:
    return (
        element.tag in ("div", "p", "table")
        or any(map(_DISPLAY_CLASS.fullmatch, classes_of(element)))
        or (element if math is None else math).get("display") in ("block", "true")
        or "mode=display" in element.get("type", "")
        or source.startswith(("\\[", "$$"))
    )


def _source(element: Element, math: Element | None) -> str:
    """Return the formula's TeX, or "". An `alt` or `alttext` that only describes the formula is no TeX."""
    following = element.getnext()
    if following is not None and following.tag == "script" and is_second_copy(following):
        element = following
    for inner in islice(element.iter(), _MOST_ELEMENTS):
        if inner.tag == "script" or "tex" in inner.get("encoding", "").lower():
            return text_of(inner).strip()
        alt = inner.get("alttext") or inner.get("alt") or ""
        if source := inner.get("data-latex") or ("" if _DESCRIPTION.search(alt) else alt):
            return source.strip()
    text = text_of(element).strip() if math is None else ""
    return text if "\\" in text or text.startswith("$") else ""


def _linear(element: Element, math: Element | None, source: str) -> str:
    """Prefer MathML, in which the author's own macros are already expanded."""
    if next(islice((element if math is None else math).iter(), _MOST_ELEMENTS, None), None) is None:
        if math is not None and (text := _mathml(math)):
            return text
        if not source:
            return _html(element)
    return tex_text(inner[2] if (inner := _DELIMITED.fullmatch(source)) else source)


def _mathml(element: Element) -> str:
    tag = str(element.tag).rpartition(":")[2]
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if tag in ("mi", "mn", "mo", "mtext"):
        return _token(element, tag)
    parts = [_mathml(child) for child in element]
    if tag in _ROWS:
        return "".join(parts)
    if tag == "mspace":
        return " " + "".join(parts)
    if tag == "msqrt":
        return notation.root("".join(parts))
    if tag != "mfenced":
        return _stacked(element, tag, parts)
    inside = element.get("separators", ",")[:1].join(parts)
    return f"{element.get('open', '(')}{inside}{element.get('close', ')')}"


def _stacked(element: Element, tag: str, parts: list[str]) -> str:
    """Write a script, an accent or a fraction."""
    match tag, parts:
        case "msup", [base, above]:
            return base + notation.raised(above)
        case "msub" | "munder", [base, below]:
            return base + notation.lowered(below)
        case "msubsup" | "munderover", [base, below, above]:
            return base + notation.lowered(below) + notation.raised(above)
        case "mover", [base, accent]:
            return notation.accented(base, accent)
        case "mfrac", [above, below] if not re.fullmatch("0[a-z]*", element.get("linethickness", "")):
            return notation.fraction(above, below)
    raise NotLinearError


def _token(element: Element, tag: str) -> str:
    text = text_of(element).strip(" \t\n")
    if element.get("mathvariant") == "double-struck":
        return notation.double_struck(text)
    if tag in ("mi", "mo") and len(text) > 1 and text.isalpha():
        return SEAM + text + SEAM
    return "−" if text == "-" else text


def _html(element: Element) -> str:
    """Read a formula set in italics, `sub` and `sup`. Other classes stack their parts by style sheet."""
    if element.tag not in _HTML_ROWS or not _HTML_CLASSES.issuperset(classes_of(element)):
        raise NotLinearError
    text = (element.text or "") + "".join(_html(child) + (child.tail or "") for child in element)
    if element.tag in ("sub", "sup"):
        return (notation.raised if element.tag == "sup" else notation.lowered)(text)
    return text
