"""Remove Aozora Bunko's markup from Japanese plain text: ruby readings, and the transcriber's notes."""

import re

_KANJI = "\u3005-\u3007\u30f6\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# Chinese, and some Japanese, put the titles of works in the same brackets.
_EVIDENCE = re.compile(f"［＃|[{_KANJI}]《[ぁ-ゖー]+》|｜[^｜《\n]{{1,30}}《[ぁ-ヿ]+》")
_LEGEND = re.compile(r"^-{20,}\n+[【［]テキスト中に現れる記号について.{0,3000}?^-{20,}$", re.M | re.S)
_COLOPHON = re.compile(r"^底本：.{0,5000}\Z", re.M | re.S)
_RUBY = re.compile(r"[｜|]([^｜|《\n]{1,40})《[^《》\n]{1,60}》|(?<=[\w〓〕])《[ぁ-ヿ／″＼ 　]{1,60}》")
_NOTE = re.compile(r"［＃(?:[^［］\n]|［[^［］\n]{0,200}］){0,400}］")
_RARE_CHARACTER = re.compile(f"※({_NOTE.pattern})")
_HEADING = re.compile(r"(?<!同行)(?<!窓)([大中小])見出し］")
_UNDERLINES = {"大": "===", "中": "---", "小": "~~~"}
_UNKNOWN_CHARACTER = "〓"


def without_aozora_marks(text: str) -> str:
    """Return the text alone, with its headings underlined. Any other text is returned as it is."""
    if not _EVIDENCE.search(text):
        return text
    text = _COLOPHON.sub("", _LEGEND.sub("", text))
    text = _RARE_CHARACTER.sub(lambda note: _character(note[1]), text)
    return "\n".join(map(_plain_line, text.split("\n")))


def _plain_line(line: str) -> str:
    plain = _RUBY.sub(r"\1", _NOTE.sub("", line))
    heading = _HEADING.search(line)
    return f"\n{plain}\n{_UNDERLINES[heading[1]]}\n" if heading and plain.strip() else plain


def _character(note: str) -> str:
    """Decode the code point, or the plane, row and cell of JIS X 0213, that a note gives for a character."""
    if point := re.search(r"U\+([0-9A-F]{4,5})", note):
        return chr(int(point[1], 16))
    if place := re.search(r"(?<![\d-])([12])-([1-8]?\d|9[0-4])-([1-8]?\d|9[0-4])(?![\d-])", note):
        code = b"\x8f" * (place[1] == "2") + bytes([0xA0 + int(place[2]), 0xA0 + int(place[3])])
        return code.decode("euc_jis_2004", "ignore") or _UNKNOWN_CHARACTER
    return _UNKNOWN_CHARACTER
