"""The habits of the English and Simple English Wikipedias."""

import re

from skimlight.document.article import FORMULA
from skimlight.text.language import WikiStyle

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


def _template_text(name: str, arguments: list[str], options: set[str]) -> str:
    if name in _FIXED_TEXT or not arguments:
        return _FIXED_TEXT.get(name, "")
    if name in _SHOWN_ARGUMENT:
        return arguments[_SHOWN_ARGUMENT[name]]
    if name == "as of":
        return f"{'as' if 'lc' in options else 'As'} of {arguments[0]}"
    if name == "chem":
        return "".join(arguments)
    return " ".join(arguments[: 4 if _RANGES.intersection(arguments[1:2]) else 2])


WIKI = WikiStyle(
    main_page="Main Page",
    appendix_heading=re.compile(
        r"see also|related pages|(?:notes|references|footnotes|citations|sources)"
        r"(?: and (?:notes|references))?"
        r"|external links?|other websites|(?:further|more) reading|bibliography|works cited|gallery",
        re.IGNORECASE,
    ),
    hatnote=re.compile(
        r"(?:For (?:other|the|a|more)\b.{0,200}\bsee |This (?:article|page) is about "
        r"|Not to be confused with |(?:Main articles?|See also|Coordinates): |.{1,80} redirects? here\b)"
    ),
    footnote=re.compile(r"(?<!\w)\[(?:\d{1,3}|[a-z]|(?:note|nb) \d+|citation needed)\]"),
    disambiguation_suffix="(disambiguation)",
    disambiguation_template=re.compile(
        r"__DISAMBIG__|\{\{\s*(?:[\w -]{0,40}disambiguation(?: cleanup)?"
        r"|disambig|disamb|dab|hndis|geodis|numberdis)\s*[|}]",
        re.IGNORECASE,
    ),
    lists_meanings=re.compile(
        r"\b(?:(?:may|can|could|might)(?: also)? (?:refer to|mean|stand for)"
        r"|(?:commonly|often|usually) refers to)"
        r"(?: (?:any|one|several|many|either|the following|different|two)\b[^.:]{0,40}:| ?:|$)"
    ),
    opens_list_of_senses=re.compile(
        r"[^.]{0,160}\b(?:may|can|might|could|(?:most )?(?:often|commonly|usually)) (?:also )?"
        r"(?:refers? to|mean|stand for|be)\b[^.]{0,60}(?::|$)"
    ),
    pronunciation=re.compile(r"\b(?:listen|[Pp]ronounced|pronunciation)\b|^(?:or|and|from)$"),
    before_acronym=r"\(|\bor |[,;] |\bas ",
    unseen_link=re.compile(r"\s*(?:(?i:file|image|media|category)\s*|[a-z]{2,3}(?:-[a-z]+)*|simple):"),
    template_text=_template_text,
    shown_templates=frozenset({*_SHOWN_ARGUMENT, *_FIXED_TEXT, "convert", "cvt", "as of", "chem"}),
)
