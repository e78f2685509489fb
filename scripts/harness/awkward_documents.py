"""Documents of awkward shapes, at any size."""

import random
import string
from collections.abc import Callable, Iterator
from itertools import count, cycle

from skimlight.document import Json
from skimlight.languages.english.words import lexicon
from skimlight.methods import METHODS

JOBS = (
    *(f"terms:{method}" for method in METHODS["terms"]),
    *(f"sections:{method}" for method in METHODS["sections"]),
)
# A million characters make 20,000 sections.
SECTION_CHARACTERS = 50


def filled(pieces: Iterator[str], size: int) -> str:
    kept, length = [], 0
    while length < size:
        kept.append(next(pieces))
        length += len(kept[-1])
    return "".join(kept)[:size]


def words() -> Iterator[str]:
    chance, known = random.Random(1), [w for w in lexicon() if w.isalpha() and w.isascii()][200:20_000]
    while True:
        yield known[int(len(known) * chance.random() ** 3)]


def sentences() -> Iterator[str]:
    word = words()
    while True:
        yield f"The {next(word)} {next(word)} is a {next(word)} of the {next(word)}. "


def acronyms() -> Iterator[str]:
    word = words()
    while True:
        name = [next(word).capitalize() for _ in range(3)]
        yield f"the {' '.join(name)} ({''.join(part[0] for part in name)}) and "


def invented(length: int) -> Iterator[str]:
    chance = random.Random(1)
    while True:
        yield "".join(chance.choices(string.ascii_lowercase, k=length))


def paragraph(pieces: Callable[[], Iterator[str]]) -> Callable[[int], Json]:
    """It opens in plain English, or some shapes would be turned away as another language."""
    opening = "A glacier is a mass of ice that is on the move. "
    return lambda size: {"paragraphs": [opening + filled(pieces(), size)]}


def sections(level: Callable[[int], int]) -> Callable[[int], Json]:
    def make(size: int) -> Json:
        heading, text = words(), sentences()
        return {
            "sections": [
                {"heading": next(heading), "level": level(number), "paragraphs": [next(text)]}
                for number in range(size // SECTION_CHARACTERS)
            ]
        }

    return make


SHAPES: dict[str, Callable[[int], Json]] = {
    "one-paragraph": paragraph(sentences),
    "one-word": paragraph(lambda: invented(10)),
    "tiny-sections": sections(lambda _: 2),
    "deep-levels": sections(lambda number: min(2 + number, 9)),
    "tiny-paragraphs": lambda size: {"paragraphs": filled((f"the {w}\n" for w in words()), size).split("\n")},
    "one-sentence": paragraph(lambda: (f"the {word} " for word in words())),
    "one-noun-phrase": paragraph(lambda: cycle(["Ice "])),
    "one-term": paragraph(lambda: cycle(["A glacier is a glacier. "])),
    "unknown-words": paragraph(lambda: (f"the {word} " for word in invented(8))),
    "hyphens": paragraph(lambda: (f"{word}-" for word in words())),
    "brackets": paragraph(lambda: cycle(["([{"])),
    "bracketed-words": paragraph(lambda: (f"(the {word} " for word in words())),
    "acronyms": paragraph(acronyms),
    "initials": paragraph(lambda: cycle(["A.", "B."])),
    "digits": paragraph(lambda: map(str, count())),
    "numbers": paragraph(lambda: (f"{number}, " for number in count())),
    "full-stops": paragraph(lambda: cycle(["."])),
    "spaces": paragraph(lambda: cycle([" "])),
    "emoji": paragraph(lambda: (f"the {word} \U0001f9ca " for word in words())),
    "long-heading": lambda size: {
        "title": filled(sentences(), size // 2),
        "sections": [{"heading": filled(sentences(), size // 2), "paragraphs": [next(sentences())]}],
    },
}
