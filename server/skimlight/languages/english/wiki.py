"""The conventions of the English and Simple English Wikipedias."""

import re

from skimlight.document.article import FORMULA
from skimlight.languages.english.naming import NAMING
from skimlight.text.wiki_style import WikiStyle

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

_MAY = r"(?:may|can|might|could|(?:most )?(?:often|commonly|usually))(?: also)?"
_SEVERAL = (
    r"(?:one of |any of )?(?:several|many|various|a few|a number of|a lot of|lots of|more than one|different"
    r"|two|three|four|five|six|these|the following)(?: different| other)?"
)
_LISTS_SENSES = (
    rf"{_MAY} (?:refers? to|means?|stands? for)\b[^.]{{0,80}}(?::|$)",
    rf"{_MAY} (?:refer to|mean|stand for) {_SEVERAL}\b",
    rf"{_MAY} be(?: (?:any|one|either) (?:one )?of\b[^.]{{0,80}}| an?)?:?$",
    rf"(?:{_MAY} be|refers? to|means|stands? for|(?:is|be) used for) {_SEVERAL} things?"
    r"(?: in \w+)?(?::|\.?$)",
    rf"(?:name|title) (?:is|has been) used for {_SEVERAL} \w+:$",
    rf"(?:has|can have|with) {_SEVERAL} (?:\w+ )?(?:meanings?|senses)(?:[.:,]| in\b| when\b| \()",
    rf"(?:[Ww]ord|[Tt]erm) \S+ has {_SEVERAL} uses[.:]?$|Uses of [^.]{{0,80}}:$",
    rf"(?:is|was|been|be) the name (?:of|for)(?: {_SEVERAL} (?:places|people)\b|[^.]{{0,80}}:$)",
)
_MEASURE = (
    r"(?:area|surface|length|height|width|depth|elevation|altitude|weight|size|speed|diameter|distance"
    r"|coastline|wingspan|temperature|density)"
)
_MEASURES = r"(?:[Ii]t covers|weighs?|weighing|weighed|[Ii]t measures|stretches(?: over| for)?)"
_ROUGHLY = r"(?:about|around|approximately|roughly|nearly|almost|up to|(?:more|less) than)"
_NOTHING = r"(?:[,;.](?: |$)| (?:and|above sea)\b)"
_HOLES = (
    rf"\b(?:{_MEASURE} (?:of|is|was)|{_MEASURES})(?: {_ROUGHLY})?{_NOTHING}",
    rf"\b(?:of|to|at|for|covers|[Ii]t is|[Ii]t was) {_ROUGHLY}{_NOTHING}",
    rf"\b(?:(?:located|situated|lies) at|known as|such as|[Tt]he|up to|In|At){_NOTHING}",
    rf"\b{_ROUGHLY} (?:long|tall|high|wide|deep|thick|away|(?:north|south)?(?:east|west)|north|south)"
    r"(?: (?:and|of|from)\b|[,.])",
    r"\b(?:from to|between and|of to|is above sea|(?:is|are) in (?:length|height))\b",
    rf"\b{_ROUGHLY} (?:from|above|below|across|apart|per|by|in (?:area|size|length|height|diameter)|of)\b",
    r"\b(?:[Ii]t (?:is|was)|(?:which|that|and) is|point is) (?:long|tall|high|wide|deep)(?:[,.]| and\b)",
    rf"\b(?:(?:population|total|maximum|average|capacity|radius|volume|mass) of|[Aa]s of){_NOTHING}",
    r'(?<=\s)""(?![\w"])',
    # After a relative word, a sentence may well end so: "what things are made of."
    r"^(?!.*\b(?:wh\w+|that|how|than|as|to|made|it is)\b).*\b(?:is|was|were|at|of|for|from|their|and|or)\.$",
)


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
        r"[\"“':(]*(?:For (?:other|the|an?|more|information|people)\b.{0,200}\b(?:see|go to) "
        r"|This (?:article|page|is an article) (?:is )?about "
        r"|This is (?:about the |the .{0,100}\. For .{0,200}\bsee )"
        r"|Not to be confused with |(?:Main articles?|See also|Coordinates): |See also \W"
        r"|.{1,80} redirects? here\b)"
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
    opens_list_of_senses=re.compile(rf"(?:[^.]|\.(?! [A-Z])){{0,160}}?\b(?:{'|'.join(_LISTS_SENSES)})"),
    other_namespace=re.compile(r"(?:Category|Template|Wikipedia|MediaWiki|Help|Module|File|Portal):\S"),
    category_line=re.compile(r"\s*(?:\[\[)?Category:"),
    hole=re.compile("|".join(_HOLES)),
    clause=re.compile(r",? (?=(?:and|with|that|which|located|situated|at an?|about|approximately) )|, "),
    empty_aside=re.compile(
        r",? (?:(?:also |sometimes |officially )?(?:known(?: in \w+)? as|called)(?: the)?"
        r"|or|officially|formerly),(?= )"
    ),
    lost_name=re.compile(r"The(?=,| (?:is|was|are|were) )|(?=, |(?:is|was|are|were) )"),
    naming=NAMING,
    pronunciation=re.compile(r"\b(?:listen|[Pp]ronounced|pronunciation)\b|^(?:or|and|from)$"),
    before_acronym=r"\(|\bor |[,;] |\bas ",
    unseen_link=re.compile(r"\s*(?:(?i:file|image|media|category)\s*|[a-z]{2,3}(?:-[a-z]+)*|simple):"),
    template_text=_template_text,
    shown_templates=frozenset({*_SHOWN_ARGUMENT, *_FIXED_TEXT, "convert", "cvt", "as of", "chem"}),
)
