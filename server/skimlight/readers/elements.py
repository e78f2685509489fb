"""Classify one HTML element: hidden text, a note, a picture of a character, or the heading of a box."""

import re
from itertools import islice
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

HEADINGS = {f"h{depth}": depth for depth in range(1, 7)}
NEVER_TEXT = {
    *("audio", "button", "canvas", "caption", "figcaption", "head", "iframe", "nav", "noscript", "object"),
    *("rp", "rt", "script", "select", "style", "svg", "template", "textarea", "title", "video"),
}
_NOT_TEXT_ROLES = re.compile(r"\b(?:noteref|footnotes?|endnotes?|rearnotes?|toc|bibliography|backlink)\b")
_NOT_TEXT_CLASSES = {"headerlink", "mw-editsection", "pg-boilerplate", "sr-only", "visually-hidden"}
_FOLDED_CLASSES = {"collapsible-block", "mf-collapsible-content"}
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_NOTE_MARK = re.compile(r"\s*(?:\[[^\[\]]{1,20}\]|[\d*†‡]{1,3})\s*")
_ANCHOR_SIGN = re.compile("[#¶§↩↑🔗\ufe0e\ufe0f]+")
_SIDE_NOTE_CLASS = re.compile(
    r"(?:side|margin|inline)[-_]?note(?:[-_]+(?:content|body|text|number|toggle))?|marginalia|"
    r"margin-toggle|column-margin|ltx_note",
    re.IGNORECASE,
)
_NOTE_CONTENT_CLASS = re.compile(r"note[-_]+content")
_FLOATED = re.compile(r"float:\s*(?:left|right)")
_BOX_NAME = re.compile(
    r"(?:doc-)?(?:note|notice|tip|hint|important|warning|caution|danger)|notecard|"
    r"(?:theme-)?(?:admonition|callout|alert)(?:block)?",
    re.IGNORECASE,
)
_LONGEST_BOX = 2000
_CHARACTER = re.compile(
    "[\\w×÷\u2190-\u2bff\u2e80-\u2fdf\U0001f000-\U0001faff][\u0300-\u036f\ufe00-\ufe0f\U000e0100-\U000e01ef]?"
)


def text_of(element: Element) -> str:
    return str(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def classes_of(element: Element) -> list[str]:
    return str(element.get("class", "")).split()


def roles_of(element: Element) -> str:
    return f"{element.get('epub:type', '')} {element.get('role', '')}"


def is_skipped(element: Element) -> bool:
    """Whether an element is hidden, or is not running text (code, a note mark, navigation)."""
    if element.tag in NEVER_TEXT or element.tag == "d-footnote":
        return True
    if element.tag == "a" and _ANCHOR_SIGN.fullmatch(text_of(element).strip()):
        return True
    if element.tag == "pre":
        return not _is_prose(element)
    if element.tag == "sup" and "reference" in element.get("class", ""):
        return True
    if element.tag == "sup" or (element.tag == "a" and "#" in element.get("href", "")):
        is_link = element.tag == "sup" and (element.find("a") is not None or "[" in (element.text or ""))
        if (is_link or element.find("sup") is not None) and _NOTE_MARK.fullmatch(text_of(element)):
            return True
    if not element.attrib:
        return False
    if _NOT_TEXT_ROLES.search(roles_of(element)) or _NOT_TEXT_CLASSES.intersection(classes_of(element)):
        return not (element.tag == "a" and _is_heading_text(element))
    return _is_hidden(element) or _is_side_note(element)


def _is_hidden(element: Element) -> bool:
    """Whether an element is hidden. A collapsed section, as on mobile Wikipedia, is not."""
    hidden = element.get("hidden")
    if hidden is None and not _HIDDEN.search(element.get("style", "")):
        return False
    return hidden != "until-found" and not _FOLDED_CLASSES.intersection(classes_of(element))


def _is_prose(pre: Element) -> bool:
    text = text_of(pre)
    return pre.find("code") is None and text.count(". ") > 2 + sum(map(text.count, "{}=$"))


def _is_heading_text(link: Element) -> bool:
    """Whether a link holds its heading's words, as Sphinx's links back to the contents do."""
    heading = next(link.iterancestors(*HEADINGS), None)
    if heading is None:
        return next(link.iterdescendants(*HEADINGS), None) is not None
    own, whole = (sum(map(str.isalpha, text_of(part))) for part in (link, heading))
    return 0 < own == whole or (own > 0 and "backlink" in roles_of(link))


def _is_side_note(element: Element) -> bool:
    """Whether an element is a note that is written inside a sentence, but shown beside it."""
    if any(map(_SIDE_NOTE_CLASS.fullmatch, classes_of(element))):
        # Some wrap the note together with the words that it is about.
        return not any(_NOTE_CONTENT_CLASS.search(child.get("class", "")) for child in element)
    if element.tag not in ("span", "small"):
        return False
    return (
        element.get("role") == "note"
        or not {"aside", "footnote"}.isdisjoint(classes_of(element))
        or (_FLOATED.search(element.get("style", "")) is not None and _is_beside_text(element))
    )


def _is_beside_text(element: Element) -> bool:
    """Whether a floated element has its paragraph's text after it, and is no drop cap."""
    return len(text_of(element).strip()) > 3 and bool((element.tail or "").strip())


def heads_a_box(heading: Element) -> bool:
    """Whether a heading is the title of a short note or warning, after which its section goes on."""
    for box in islice(heading.iterancestors(), 0 if heading.tag == "h1" else 3):
        names = f"{box.get('class', '')} {box.get('data-type', '')} {roles_of(box)}".split()
        if box.tag == "aside" or any(map(_BOX_NAME.fullmatch, names)):
            is_alone = len(list(islice(box.iter(*HEADINGS), 2))) == 1
            return is_alone and len(" ".join(text_of(box).split())) < _LONGEST_BOX
    return False


def pictured_character(picture: Element) -> str:
    """Return the character that a picture stands for, or "". One that is only described gives "〓"."""
    alt: str = picture.get("alt", "").strip()
    if _CHARACTER.fullmatch(alt):
        return alt
    if "gaiji" not in picture.get("class", ""):
        return ""
    return alt if 0 < len(alt) <= 4 else "〓"
