"""Put back the characters that a PDF's fonts misname, or leave unnamed."""

import re
from collections.abc import Iterator

from skimlight.document.holes import HOLE
from skimlight.readers.split_words import word_ranks

UNKNOWN_SYMBOL = "\ufdd2"
"""A noncharacter that stands for a mathematical symbol with no name, until `repaired` makes it a hole."""
# Where TeX's bitmap fonts, which name no characters, keep their ligatures and dashes.
_TEX_LIGATURES = dict(zip("\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄ", strict=True))
_TEX_CODES = {0x02: "-", 0x15: "–", 0x16: "—", 0x10: "“", 0x11: "”"}
_TEX_SYMBOLS = {"CMSY": {"0": "′", "h": "⟨", "i": "⟩", "k": "‖", "p": "√"}, "CMMI": {"`": "ℓ"}}
_MATHS_FONT = re.compile("CMSY|CMMI|CMEX|CMBSY|MS[AB]M|MTSY|MTEX|MTMI|[tp]x(?:sy|ex)|MathExtension")
# A font gives a radical for the character that shares its shape. NFKC maps all radicals but these.
_RADICALS = str.maketrans(
    "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
    "母民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
)
# Adobe's private codes for the pieces of tall brackets.
_BRACKET_PIECES = dict.fromkeys(range(0xF8E6, 0xF8FF), UNKNOWN_SYMBOL)
_CHARACTERS = _TEX_CODES | _RADICALS | _BRACKET_PIECES
_UNNAMED = re.compile("[\x00\ufffd\ue000-\uf01f]")
_WORD = re.compile("[A-Za-z\x00\ufffd\ue000-\uf01f]+")
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "Th")
_APPLES_LIGATURES = {0xF001: "fi", 0xF002: "fl"}
_MOST_LIGATURES = 2
_WORDS = re.compile(r"([A-Za-z]{3,}|[.,;]$)")


def with_tex_ligatures(text: str) -> str:
    for code, ligature in _TEX_LIGATURES.items():
        text = text.replace(code, ligature)
    return text


def tex_symbol(font: str, code: str) -> str:
    """Return what a glyph with no name stands for. Only in a mathematics font is it not its own code."""
    if not (family := _MATHS_FONT.search(font)):
        return code
    return _TEX_SYMBOLS.get(family[0], {}).get(code, UNKNOWN_SYMBOL)


def repaired(text: str) -> str:
    text = text.translate(_CHARACTERS).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if _UNNAMED.search(text):
        text = _WORD.sub(lambda word: _with_ligatures(word[0]), text)
    return " ".join(map(_without_unknown_symbols, text.split())) if UNKNOWN_SYMBOL in text else text


def _with_ligatures(word: str) -> str:
    """Fill a word's unnamed glyphs with the ligatures that make the commonest English word of it."""
    if not 0 < len(_UNNAMED.findall(word)) <= min(_MOST_LIGATURES, len(word) - 1):
        return word
    ranks = word_ranks()
    known = [(ranks[spelt.lower()], spelt) for spelt in _spellings(word) if spelt.lower() in ranks]
    return min(known)[1] if known else word.translate(_APPLES_LIGATURES)


def _spellings(word: str) -> Iterator[str]:
    if not (glyph := _UNNAMED.search(word)):
        yield word
        return
    named = _APPLES_LIGATURES.get(ord(glyph[0]))
    for letters in (named,) if named else _LIGATURES:
        yield from _spellings(word[: glyph.start()] + letters + word[glyph.end() :])


def _without_unknown_symbols(token: str) -> str:
    """Replace the mathematics around each unknown symbol with a hole. Words that touch it stay."""
    token = token.replace(f"^{UNKNOWN_SYMBOL}", f" {HOLE} ")
    pieces = [f" {HOLE} " if UNKNOWN_SYMBOL in piece else piece for piece in _WORDS.split(token)]
    return re.sub(" (?=[.,;)])", "", " ".join("".join(pieces).split()))
