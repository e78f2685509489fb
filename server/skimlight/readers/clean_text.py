"""Characters as the author meant them, whatever the typesetter or the editor made of them."""

import re
import unicodedata

SOFT_HYPHEN = "\u00ad"
# Ligatures, and the radicals that a PDF gives for the characters that share their shapes.
_LOOK_ALIKES = map(chr, (*range(0xFB00, 0xFB07), *range(0x2F00, 0x2FD6)))
_REPLACEMENTS = {shape: unicodedata.normalize("NFKC", shape) for shape in _LOOK_ALIKES} | {
    "\u2010": "-",
    "\u2011": "-",
}
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\u2010\u2011\u202a-\u202e\u2060"
    "\u2066-\u2069\u2f00-\u2fd5\ud800-\udfff\ufb00-\ufb06\ufeff\ufffe\uffff]"
)


def clean(text: str) -> str:
    """Single spaces, composed accents, and no ligatures, controls or invisible marks."""
    text = _UNWANTED.sub(lambda match: _REPLACEMENTS.get(match[0], ""), text)
    return " ".join(unicodedata.normalize("NFC", text).split())
