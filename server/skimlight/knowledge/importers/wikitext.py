"""Wikitext as prose. mwparserfromhell parses it; this module chooses what of each node a reader would see."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from skimlight.document import Section
from skimlight.knowledge.importers.prose import FORMULA, Heading, sections_from

_DISAMBIGUATION = re.compile(
    r"__DISAMBIG__|\{\{\s*(?:[\w -]{0,40}disambiguation(?: cleanup)?"
    r"|disambig|disamb|dab|hndis|geodis|numberdis)\s*[|}]",
    re.IGNORECASE,
)
_UNSEEN_LINK = re.compile(r"\s*(?:(?i:file|image|media|category)\s*|[a-z]{2,3}(?:-[a-z]+)*|simple):")
_UNSEEN_TAGS = frozenset(
    {"ref", "references", "table", "gallery", "imagemap", "timeline", "graph", "score", "mapframe"}
    | {"syntaxhighlight", "source", "pre", "includeonly", "templatestyles", "script", "style", "hiero"}
)
_FORMULAS = frozenset({"math", "chem", "ce"})
_LINE_TAGS = frozenset({"li", "dd", "dt", "p", "div", "blockquote", "hr"})
# Templates cannot be expanded without the wiki. These common ones stand for one of their arguments.
_SHOWN_ARGUMENT = {
    **dict.fromkeys(("nowrap", "nobr", "small", "smaller", "big", "em", "strong", "abbr", "mvar", "var"), 0),
    **dict.fromkeys(("nihongo", "val", "vanchor", "sc", "smallcaps", "ill", "quote", "blockquote"), 0),
    **dict.fromkeys(("lang", "langx", "transl", "transliteration"), -1),
}
_FIXED_TEXT = {
    **{"nbsp": " ", "ndash": "–", "mdash": "—", "snd": " – ", "spaced ndash": " – ", "'": "’", "'s": "’s"},
    "math": FORMULA,
}
_RANGES = frozenset({"to", "and", "or", "by", "x", "-", "–"})
# Citations are half of the markup, and parsing them only to drop them would double the time.
_PLAIN_NOTE = re.compile(r"<ref(?: [^<>]*)?(?<!/)>[^<]*</ref>")
_STYLE = re.compile(r"'{5}|'{2,3}|__[A-Z]+__")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
# The parser leaves a table that is not well formed as text.
_TABLE_ROW = re.compile(r"^[ \t]*(?:\{\||[|!]).*", re.MULTILINE)


def sections_of_wikitext(wikitext: str) -> tuple[Section, ...]:
    """A disambiguation page has none."""
    if _DISAMBIGUATION.search(wikitext):
        return ()
    wikitext = _PLAIN_NOTE.sub("<ref/>", wikitext)
    # One unpaired '' would otherwise make the parser give up on the template or note around it.
    return sections_from(_blocks(mwparserfromhell.parse(wikitext, skip_style_tags=True)))


def _blocks(code: Wikicode) -> Iterator[Heading | str]:
    pieces: list[str] = []
    in_list = False
    for node in code.nodes:
        if isinstance(node, nodes.Heading):
            yield from _paragraphs(pieces)
            yield Heading(_STYLE.sub("", _text(node.title)), node.level)
            pieces = []
            continue
        text = _node_text(node)
        if isinstance(node, nodes.Tag) and node.wiki_markup in ("*", "#", ":", ";"):
            in_list = True
        elif in_list and "\n" in text:
            # A list item ends with its line; a paragraph only at a blank line.
            text, in_list = text.replace("\n", "\n\n", 1), False
        pieces.append(text)
    yield from _paragraphs(pieces)


def _paragraphs(pieces: list[str]) -> list[str]:
    return _PARAGRAPH_BREAK.split(_TABLE_ROW.sub("", _STYLE.sub("", "".join(pieces))))


def _text(code: Wikicode | None) -> str:
    return "".join(map(_node_text, code.nodes)) if code else ""


def _node_text(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return str(node)
    if isinstance(node, nodes.Wikilink):
        return "" if _UNSEEN_LINK.match(str(node.title)) else _text(node.text or node.title).lstrip(":")
    if isinstance(node, nodes.Template):
        return _template_text(node)
    if isinstance(node, nodes.Tag):
        return _tag_text(node)
    if isinstance(node, nodes.ExternalLink):
        return _text(node.title)
    return str(node.normalize()) if isinstance(node, nodes.HTMLEntity) else ""


def _tag_text(tag: nodes.Tag) -> str:
    name = str(tag.tag).strip().lower()
    if name in _FORMULAS:
        return FORMULA
    if name in _UNSEEN_TAGS:
        return ""
    if name in _LINE_TAGS:
        return "\n\n" + _text(tag.contents)
    return " " if name == "br" else _text(tag.contents)


def _template_text(template: nodes.Template) -> str:
    name = str(template.name).strip().lower()
    if name not in _SHOWN_ARGUMENT and name not in ("convert", "cvt", "as of", "chem"):
        return _FIXED_TEXT.get(name, "")
    arguments = [_text(p.value).strip() for p in template.params if str(p.name).strip().isdigit()]
    if not arguments:
        return ""
    if name in _SHOWN_ARGUMENT:
        return arguments[_SHOWN_ARGUMENT[name]]
    if name == "as of":
        return f"{'as' if template.has('lc') else 'As'} of {arguments[0]}"
    if name == "chem":
        return "".join(arguments)
    return " ".join(arguments[: 4 if _RANGES.intersection(arguments[1:2]) else 2])
