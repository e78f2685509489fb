"""What a heading's words say about its section."""

import re

_NUMBER = r"(?:(?:\d{1,2}|[IVX]{1,5}|[A-Z])\.?\s+)?"
ABSTRACT = re.compile(r"abstract[.:]?", re.IGNORECASE)
RUN_IN_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)(?:\s?[.:—–]|\s?-+ |(?= [A-Z][a-z]* [a-z]))\s*(?=\S)")
LISTING = re.compile(
    _NUMBER + r"(?:references?(?: cited| list| and notes)?|(?:select(?:ed)? )?bibliography|"
    r"(?:works|literature) cited|(?:table of )?contents|(?:general |subject )?index|"
    r"list of (?:figures|tables|illustrations))[.:]?",
    re.IGNORECASE,
)
USUAL = re.compile(
    rf"{LISTING.pattern}|{_NUMBER}(?:abstract|introduction|preface|foreword|prologue|epilogue|conclusions?|"
    r"acknowledge?ments?|appendix)[.:]?",
    re.IGNORECASE,
)
CAPTION = re.compile(
    r"(?:Fig\.|Figure|FIG\.|FIGURE|Table|TABLE|Algorithm|Listing) ?[\dIVX]+(?:[.-]\d+)?"
    r"(?:[:.|] | [A-Z|–—]|[:.]?$)"
)
_COUNTED = (
    r"(?:\d{1,3}|[IVXLC]{1,8}|[A-H]|(?:the )?(?:(?:twenty|thirty|forty|fifty)[- ]?)?"
    r"(?:one|two|three|four|five|"
    r"six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen(?:th)?|twenty|thirty|forty|fifty|first|second|"
    r"third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last))"
)
DIVISION = re.compile(
    rf"(?:(?P<part>part|book|volume)|chapter|lecture|lesson|appendix)\s+{_COUNTED}\b[.:]?", re.IGNORECASE
)
ORDINAL = re.compile(rf"{DIVISION.pattern}|{_COUNTED}\.?", re.IGNORECASE)
_DECIMAL = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2}){0,5})\.?\s+(?=[^\W\d_]|[\"'“‘])")
_ROMAN = re.compile(r"(?:[IVX]{2,6}\.?|[IVX]\.)\s+\w")


def numbered_depth(heading: str) -> int | None:
    """1 for "3 Method", "III. Method" and "Chapter 3"; 2 for "3.1 Data"; 0 for "Part II"."""
    if division := DIVISION.match(heading):
        is_sentence = heading[division.end() :].lstrip()[:1].islower()
        return None if is_sentence else 0 if division["part"] else 1
    if decimal := _DECIMAL.match(heading):
        return 1 + decimal[1].count(".")
    return 1 if _ROMAN.match(heading) else None
