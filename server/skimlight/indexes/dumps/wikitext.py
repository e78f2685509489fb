"""Extract the prose from wikitext. mwparserfromhell parses it, and this module keeps the visible text."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from skimlight.document import Section
from skimlight.document.article import FORMULA
from skimlight.indexes.dumps.prose import Heading, sections_from
from skimlight.text.wiki_style import WikiStyle

_UNSEEN_TAGS = frozenset(
    {"ref", "references", "table", "gallery", "imagemap", "timeline", "graph", "score", "mapframe"}
    | {"syntaxhighlight", "source", "pre", "includeonly", "templatestyles", "script", "style", "hiero"}
)
_FORMULAS = frozenset({"math", "chem", "ce"})
_LINE_TAGS = frozenset({"li", "dd", "dt", "p", "div", "blockquote", "hr"})
# Citations are half of the markup, and parsing them only to drop them would double the time.
_PLAIN_NOTE = re.compile(r"<ref(?: [^<>]*)?(?<!/)>[^<]*</ref>")
_NUMBER = re.compile(r"\{\{\s*formatnum:\s*([\d.,]+)\s*\}\}", re.IGNORECASE)
# Chinese Wikipedia gives some words in several scripts, as in -{zh-cn:激光; zh-tw:雷射}-. The first is kept.
_VARIANTS = re.compile(r"-\{(?!\{)(?:[HT]\|[^{}]*|[A-Z]\|)?(?:\s*zh[a-z-]*\s*:)?([^{};]*)[^{}]*\}-")
# A wiki may have names for its files' namespace that its style lacks.
_FILE = re.compile(r"[^:]+:.*\.(?:jpe?g|png|svg|gif|tiff?|webp|og[agv]|webm)\s*$", re.IGNORECASE)
_STYLE = re.compile(r"'{5}|'{2,3}|__[A-Z]+__")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
# The parser leaves a table that is not well formed as text.
_TABLE_ROW = re.compile(r"^[ \t]*(?:\{\||[|!]).*", re.MULTILINE)


def sections_of_wikitext(wikitext: str, style: WikiStyle) -> tuple[Section, ...]:
    """Split wikitext into sections. A disambiguation page has none."""
    if style.disambiguation_template.search(wikitext):
        return ()
    wikitext = _NUMBER.sub(r"\1", _PLAIN_NOTE.sub("<ref/>", wikitext))
    wikitext = _VARIANTS.sub(r"\1", wikitext)
    # One unpaired '' would otherwise make the parser give up on the template or note around it.
    return sections_from(_blocks(mwparserfromhell.parse(wikitext, skip_style_tags=True), style), style)


def _blocks(code: Wikicode, style: WikiStyle) -> Iterator[Heading | str]:
    pieces: list[str] = []
    in_list = False
    for node in code.nodes:
        if isinstance(node, nodes.Heading):
            yield from _paragraphs(pieces)
            yield Heading(_STYLE.sub("", _text(node.title, style)), node.level)
            pieces = []
            continue
        text = _node_text(node, style)
        if isinstance(node, nodes.Tag) and node.wiki_markup in ("*", "#", ":", ";"):
            in_list = True
        elif in_list and "\n" in text:
            # A list item ends with its line; a paragraph only at a blank line.
            text, in_list = text.replace("\n", "\n\n", 1), False
        pieces.append(text)
    yield from _paragraphs(pieces)


def _paragraphs(pieces: list[str]) -> list[str]:
    return _PARAGRAPH_BREAK.split(_TABLE_ROW.sub("", _STYLE.sub("", "".join(pieces))))


def _text(code: Wikicode | None, style: WikiStyle) -> str:
    return "".join(_node_text(node, style) for node in code.nodes) if code else ""


def _node_text(node: nodes.Node, style: WikiStyle) -> str:
    if isinstance(node, nodes.Text):
        return str(node)
    if isinstance(node, nodes.Wikilink):
        return (
            ""
            if style.unseen_link.match(str(node.title)) or _FILE.match(str(node.title))
            else _text(node.text or node.title, style).lstrip(":")
        )
    if isinstance(node, nodes.Template):
        return _template_text(node, style)
    if isinstance(node, nodes.Tag):
        return _tag_text(node, style)
    if isinstance(node, nodes.ExternalLink):
        return _text(node.title, style)
    return str(node.normalize()) if isinstance(node, nodes.HTMLEntity) else ""


def _tag_text(tag: nodes.Tag, style: WikiStyle) -> str:
    name = str(tag.tag).strip().lower()
    if name in _FORMULAS:
        return FORMULA
    if name in _UNSEEN_TAGS:
        return ""
    if name in _LINE_TAGS:
        return "\n\n" + _text(tag.contents, style)
    return " " if name == "br" else _text(tag.contents, style)


def _template_text(template: nodes.Template, style: WikiStyle) -> str:
    name = str(template.name).strip().lower()
    if name not in style.shown_templates:
        return ""
    arguments = [_text(p.value, style).strip() for p in template.params if str(p.name).strip().isdigit()]
    return style.template_text(name, arguments, {str(p.name).strip() for p in template.params})
