"""Measure how often the reader's marks are found again on an edited page: python -m scripts.evaluate.marks

The edits are made up, so each word's origin is known. The extension's own matching runs in Node. A mark is
found if it has four fifths of its words that remain. It is on other words if under half of what it has lies
between its first and last, or if all its words were deleted.
"""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice

from scripts.evaluate.tables import Table
from scripts.harness.corpora import paragraphs_of, section_set, textbooks
from scripts.harness.support import ROOT

PAGES, MARKS_A_PAGE, MOST_SENTENCES = 40, 30, 250
# The chance that a word is replaced, deleted or added to, and that a sentence is deleted, added to or moved.
EDITS = {"Light: 3% of words, 6% of sentences": (0.03, 0.06), "Heavy: 10% and 20%": (0.10, 0.20)}
TABLE = Table("marks", "Edits", "Marks that remain", "Found, %", "Marks deleted", "On other words")
FINDER = """
import { readFileSync } from "node:fs";
import { findQuotation, quotationAt } from "./extension/content/quotations.js";
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(([old, now, extents]) =>
  extents.map(([start, end]) => findQuotation(now, quotationAt(old, { start, end }))))));
"""

Word = tuple[int | None, str]
"""A word's number in the original page, if it was there, and its text."""


def numbered(paragraphs: list[str]) -> list[list[Word]]:
    # Python and JavaScript count astral characters differently.
    text = re.sub("[^\0-\uffff]", "?", " ".join(paragraphs))
    sentences = [sentence.split() for sentence in re.split(r"(?<=[.?!])\s+", text)[:MOST_SENTENCES]]
    firsts = accumulate(map(len, sentences), initial=0)
    return [list(enumerate(words, first)) for words, first in zip(sentences, firsts, strict=False) if words]


def edited(sentences: list[list[Word]], rates: tuple[float, float], rng: random.Random) -> list[Word]:
    def fate(rate: float) -> int | None:
        return rng.randrange(3) if rng.random() < rate else None

    vocabulary = [text for sentence in sentences for _, text in sentence]
    placed: list[tuple[float, list[Word]]] = []
    for place, sentence in enumerate(sentences):
        kind = fate(rates[1])
        if kind != 0:
            placed.append((rng.uniform(0, len(sentences)) if kind == 1 else place, sentence))
        if kind == 2:
            placed.append((place, [(None, text) for text in rng.choices(vocabulary, k=20)]))
    words: list[Word] = []
    for word in (word for _, sentence in sorted(placed, key=lambda pair: pair[0]) for word in sentence):
        new = (None, rng.choice(vocabulary))
        words += {None: [word], 0: [], 1: [(word[0], new[1])], 2: [word, new]}[fate(rates[0])]
    return words


def marks_in(sentences: list[list[Word]], rng: random.Random) -> Iterator[range]:
    """Equal shares of one to three words, of a part of a sentence, and of a whole one."""
    for number in range(MARKS_A_PAGE):
        sentence = rng.choice(sentences)
        length = min([rng.randint(1, 3), rng.randint(4, 15), len(sentence)][number % 3], len(sentence))
        first = (sentence[0][0] or 0) + rng.randint(0, len(sentence) - length)
        yield range(first, first + length)


def starts_of(words: list[Word]) -> list[int]:
    return list(accumulate((len(text) + 1 for _, text in words), initial=0))


def verdicts(
    mark: range, found: dict[str, int] | None, words: list[Word], starts: list[int]
) -> Iterator[str]:
    own = {at for at, (number, _) in enumerate(words) if number is not None and number in mark}
    yield "remains" if own else "deleted"
    if found:
        covered = {
            at
            for at in range(len(words))
            if found["start"] < starts[at + 1] - 1 and starts[at] < found["end"]
        }
        if not own or sum(min(own) <= at <= max(own) for at in covered) < len(covered) / 2:
            yield "wrong"
        elif len(own & covered) >= 0.8 * len(own):
            yield "found"


def measure(pages: list[list[list[Word]]], rates: tuple[float, float], rng: random.Random) -> Counter[str]:
    cases = [(page, edited(page, rates, rng), list(marks_in(page, rng))) for page in pages]
    asked = []
    for page, now, marks in cases:
        old = [word for sentence in page for word in sentence]
        starts = starts_of(old)
        texts = [" ".join(text for _, text in words) for words in (old, now)]
        asked.append([*texts, [(starts[mark.start], starts[mark.stop] - 1) for mark in marks]])
    command = ["node", "--input-type=module", "-e", FINDER]
    answers = json.loads(subprocess.check_output(command, input=json.dumps(asked), text=True, cwd=ROOT))
    counts: Counter[str] = Counter()
    for (_, now, marks), extents in zip(cases, answers, strict=True):
        starts = starts_of(now)
        for mark, found in zip(marks, extents, strict=True):
            counts.update(verdicts(mark, found, now, starts))
    return counts


def main(split: str = "test") -> None:
    Table.saving = split == "test"
    articles = section_set("dev" if split == "dev" else "paper12")
    records = [*islice(articles, PAGES // 2), *textbooks(split)][:PAGES]
    pages = [numbered(paragraphs_of(record)) for record in records]
    for name, rates in EDITS.items():
        counts = measure(pages, rates, random.Random(split))
        share = 100 * counts["found"] / counts["remains"]
        TABLE.row(name, counts["remains"], share, counts["deleted"], counts["wrong"])


if __name__ == "__main__":
    main(*sys.argv[1:])
