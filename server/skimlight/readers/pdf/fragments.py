"""Join a PDF page's words into fragments: runs on one baseline, with their subscripts and exponents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise

from skimlight.readers.blocks import is_cjk
from skimlight.readers.characters import EXPONENT, superscript
from skimlight.readers.notation import SEAM, fraction, lowered, raised
from skimlight.readers.pdf.glyphs import repaired
from skimlight.readers.pdf.words import Fragment, Style
from skimlight.readers.split_words import DROP_CAP, join_drop_cap

_BEFORE_NOTE_MARK = re.compile(r"(?:^|[^\W\d_]{3}[)\]’]?|[.,;:”?!]) ?$")
_ON_THE_LINE = re.compile(r"[*∗⋆†‡®™]+|st|nd|rd|th|TM")
_ELEMENT = re.compile(r"[A-Z][a-z]?\b")
# An amino acid, whose place in a protein is raised after it.
_RESIDUE = re.compile(r"\b[A-Z][a-z]{2}$")
_LOOSE_SEAM = re.compile(rf"{SEAM}(?![^\W_])|(?<![^\W_]){SEAM}")
_COLUMN_GAP = 0.9
_LINE_POINTS = 10
_DROP_CAP_SCALE = 1.6
_MOST_DROP_CAPS = 20


def fragments_of(words: Sequence[Fragment]) -> list[Fragment]:
    """Return the fragments that a page's words make, without any line numbers."""
    numbers = _line_numbers(words)
    runs = _runs(_with_drop_caps([word for word in words if word not in numbers]))
    return [fragment._replace(text=repaired(fragment.text)) for fragment in map(merged, runs)]


def _line_numbers(words: Sequence[Fragment]) -> set[Fragment]:
    """Find a manuscript's line numbers: consecutive numbers aligned down the margin."""
    stacks = defaultdict(list)
    for word in words:
        if word.text.isdecimal() and len(word.text) < 6:
            stacks["left", round(word.left)].append(word)
            stacks["right", round(word.right)].append(word)
    numbers = set()
    for stack in stacks.values():
        values = [int(word.text) for word in sorted(stack, key=lambda word: word.y)]
        steps = sum(after == before + 1 for before, after in pairwise(values))
        if steps >= max(12, 0.8 * len(stack)) and stack[-1].y - stack[0].y < 3 * steps * _LINE_POINTS:
            numbers.update(stack)
    return numbers


def _with_drop_caps(words: Sequence[Fragment]) -> list[Fragment]:
    """Join each drop cap to the top line beside it, and move the indented lines back to the margin."""
    usual = sorted(word.style.size for word in words)[len(words) // 2] if words else 0
    large = (word for word in words if word.style.size > _DROP_CAP_SCALE * usual)
    changes: dict[Fragment, Fragment | None] = {}
    for cap in islice((word for word in large if DROP_CAP.fullmatch(word.text)), _MOST_DROP_CAPS):
        beside = sorted((word for word in words if _is_beside(cap, word)), key=lambda word: -word.left)
        rows = {round(word.y): word for word in beside}
        first, *others = [rows[y] for y in sorted(rows)] or [cap]
        is_attached = first.text.isupper() and (others or first.left - cap.right < 0.2 * first.style.size)
        if first is not cap and (first.text[0].islower() or is_attached):
            changes |= {word: word._replace(left=cap.left) for word in others}
            changes |= {
                cap: None,
                first: first._replace(text=join_drop_cap(cap.text, first.text), left=cap.left),
            }
    return [kept for word in words if (kept := changes.get(word, word))] if changes else list(words)


def _is_beside(cap: Fragment, word: Fragment) -> bool:
    size = word.style.size
    return (
        cap.style.size > _DROP_CAP_SCALE * size
        and -0.6 * size < word.left - cap.right < 1.5 * size
        and cap.y - 0.8 * cap.style.size < word.y < cap.y + 1.3 * size
    )


def _runs(words: Sequence[Fragment]) -> Iterator[list[Fragment]]:
    """Group consecutive words that share a baseline with no wide gap between them."""
    if not words:
        return
    run, base = [words[0]], words[0]
    for word in words[1:]:
        size = max(word.style.size, base.style.size)
        is_symbol = len(word.text) == 1 and not word.text.isalnum()
        is_level = abs(word.y - base.y) <= (1 if is_symbol else 0.6) * size
        if not (is_level and -1.5 * size < word.left - run[-1].right < _COLUMN_GAP * size):
            yield run
            run, base = [], word
        elif word.style.size >= base.style.size and not is_symbol:
            base = word
        run.append(word)
    yield run


def merged(parts: Sequence[Fragment]) -> Fragment:
    """Merge neighbours on a line into one fragment in their dominant style, dropping note marks."""
    if len(parts) == 1:
        return parts[0]
    first, last = parts[0], parts[-1]
    if all(part.style == first.style and part.y == first.y and part.is_uniform for part in parts):
        return first._replace(text=_spaced(parts), right=last.right)
    style = _dominant_style(parts)
    y = max((part for part in parts if part.style == style), key=lambda part: len(part.text)).y
    is_uniform = all(
        part.is_uniform and (part.style[1:3] == style[1:3] or part.style.monospaced or len(part.text) < 4)
        for part in parts
    )
    is_marked = parts[0].is_marked or _shift(parts[0], y, style.size) > 0
    left, right = parts[0].left, max(part.right for part in parts)
    return Fragment(_text(parts, y, style.size), left, right, y, style, parts[0].order, is_uniform, is_marked)


def _dominant_style(parts: Sequence[Fragment]) -> Style:
    """Return the style of most of the text. Code counts for little, and so do subscripts and exponents."""
    largest = max(parts, key=lambda part: (part.text[-1:].isalnum(), part.style.size))
    weights: Counter[Style] = Counter()
    for part in parts:
        is_minor = part.style.monospaced or _shift(part, largest.y, largest.style.size)
        weights[part.style] += len(part.text) * (1 if is_minor else 100)
    return weights.most_common(1)[0][0]


def _shift(part: Fragment, y: float, size: float) -> int:
    """Return 1 for small type that is raised above the baseline `y`, -1 for lowered type, and else 0."""
    if part.style.size >= 0.9 * size:
        return 0
    return 1 if y - part.y > 0.2 * size else -1 if part.y - y > 0.07 * size else 0


def _text(parts: Sequence[Fragment], y: float, size: float) -> str:
    """Write a line's parts as one text, in the notation that formulas have in the other formats."""
    runs = [(shift, list(run)) for shift, run in groupby(parts, lambda part: _shift(part, y, size))]
    text, right = "", parts[0].left - size
    while runs:
        shift, run = runs.pop(0)
        words = _spaced(run)
        is_attached = run[0].left - right < (0.18 if shift else 0.12) * size
        space = "" if is_attached or not text else " "
        next_shift, following = runs[0] if runs else (0, [])
        gap = following[0].left - run[-1].right if following else size
        if shift > 0 and space and next_shift < 0 and gap < 0:
            text += space + fraction(words, _spaced(following))
            run += runs.pop(0)[1]
        elif shift > 0 and words.isdecimal() and gap < 0.1 * size and _ELEMENT.match(following[0].text):
            text += space + superscript(words)  # An isotope, as in ¹³C.
        elif shift > 0 and _is_note_mark(words, text):
            text += space
        elif shift and is_attached:
            text += _script(words.replace(" ", ""), shift)
        else:
            text += space + words
        right = max(right, *(part.right for part in run))
    text = _LOOSE_SEAM.sub("", text).replace(SEAM, " ") if SEAM in text else text
    return " ".join(text.split()) or parts[0].text


def _is_note_mark(mark: str, before: str) -> bool:
    """Tell a note mark from an exponent, which has a sign or follows a digit or a short name, as in m²."""
    is_power = EXPONENT.fullmatch(mark) and not mark.isdecimal()
    is_residue = len(mark) == 3 and _RESIDUE.search(before[-4:])
    is_short = len(mark) == 1 or not any(map(str.isalpha, mark))
    return bool(is_short and _BEFORE_NOTE_MARK.search(before[-6:]) and not is_power and not is_residue)


def _script(text: str, shift: int) -> str:
    if _ON_THE_LINE.fullmatch(text):
        return text
    if shift > 0 and text in ("+", "-", "−", "–"):
        return superscript(text)
    return raised(text.replace("◦", "∘")) if shift > 0 else lowered(text)


def _spaced(run: Sequence[Fragment]) -> str:
    return run[0].text + "".join(_space(before, part) + part.text for before, part in pairwise(run))


def _space(before: Fragment, after: Fragment) -> str:
    """Return the separator between two fragments. A change of size, as in small capitals, is no space."""
    size = before.style.size
    if is_cjk(before.text[-1:]) and is_cjk(after.text[0]):
        return "" if after.left - before.right < 0.2 * size else " "
    is_attached = after.style.size != size or after.text[0] in ".,;:)"
    return "" if is_attached and abs(after.left - before.right) < 0.15 * size else " "
