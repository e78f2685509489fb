"""Characters as the author meant them, whatever the typesetter or the editor made of them."""

import re
import unicodedata

SOFT_HYPHEN = "\u00ad"
_LIGATURES = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_REPLACEMENTS = _LIGATURES | {"\u2010": "-", "\u2011": "-"}
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\u2010\u2011\u202a-\u202e\u2060"
    "\u2066-\u2069\ud800-\udfff\ufb00-\ufb06\ufeff\ufffe\uffff]"
)


def clean(text: str) -> str:
    """Single spaces, composed accents, and no ligatures, controls or invisible marks."""
    text = _UNWANTED.sub(lambda match: _REPLACEMENTS.get(match[0], ""), text)
    return " ".join(unicodedata.normalize("NFC", text).split())
