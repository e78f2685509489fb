"""Remove the JavaScript from MDX, which sites such as Docusaurus also keep in `.md` files."""

import re

_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,2000}+\}){0,2000}+\}){0,5000}+\}"
_CODE = r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)|`[^`\n]*+`"
_OPENS_BLOCK = r"(?:\A\n?|(?<=\n\n))"
_STATEMENT = (
    r"(?:import +(?:type +)?(?:['\"{*]|[\w$]+(?: *, *[{*]| +from +['\"]))|"
    r"export +(?:[{*]|(?:const|let|var) +[\w$]+ *[=:]|(?:default +)?(?:async +)?function\b|default +[A-Z({]))"
)
# A statement runs to the next blank line that is outside braces.
_MODULE = rf"{_OPENS_BLOCK}(?={_STATEMENT})(?:{_BRACED}|[^\n]|\n(?![ \t]*\n))++"
_COMPONENT = rf"</?[A-Z][\w.]*+(?:\s(?:{_BRACED}|\"[^\"]{{0,500}}+\"|[^<>{{}}\"]){{0,500}}+|/)?>"
_COMMENT = r"\{/\*(?s:.{0,2000}?)\*/\}"
_EVIDENCE = re.compile(
    rf"(?P<code>{_CODE})|{_OPENS_BLOCK}(?:{_STATEMENT}|(?=<[A-Z][a-z]){_COMPONENT}|{_COMMENT})", re.M
)
_SCRIPT = re.compile(rf"(?P<code>{_CODE})|{_MODULE}|{_COMMENT}|{_COMPONENT}", re.M)


def without_mdx(text: str) -> str:
    """Drop imports, exports, comments and components' tags. Plain Markdown is returned as it is."""
    if all(found["code"] for found in _EVIDENCE.finditer(text)):
        return text
    # MDX has no indented code, and the text in a component is often indented.
    return re.sub(r"(?m)^[ \t]+", "", _SCRIPT.sub(lambda found: found["code"] or "", text))
