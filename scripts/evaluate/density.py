"""How many highlights a reader gets on biographies and news, at the usual density.

    python -m scripts.evaluate.density [--list] [--dev]

`--list` prints each highlight in its sentence, so that the junk can be counted. `--dev` takes other pages
of the same kinds, for choosing a design. The extension's own code chooses the marks, so this needs Node.
"""

import argparse
import json
import re
import subprocess

import msgspec

from scripts.evaluate.tables import Table
from scripts.harness.corpora import BUILD, DATA, keyphrase_set, paragraphs_of, records
from scripts.harness.indexes import knowledge
from skimlight import find_terms
from skimlight.document import Json

DENSITY = Table("density", "At the usual density", "Pages", "Words", "Highlights", "In 1,000 words")
PAGES, CONTEXT = 8, 14
_LIFE_DATES = re.compile(r"\((?:[^()]*; )?(?:born [^()]*\d{4}|[^()]*\d{4} ?– ?[^()]*\d{4})\)")
_USUAL_DENSITY = 3
_WITH_DENSITIES = """
import { readFileSync } from "node:fs";
import { withDensities } from "./extension/content/density.js";
const [highlights, words] = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(withDensities(highlights, [], words)));
"""


def biographies() -> list[Json]:
    """Wikipedia's, from the last shard, which the highlights are not fitted to."""
    articles = records(DATA / "wikipedia" / "articles-04.jsonl.xz")
    return [a for a in articles if _words(a) >= 2000 and _LIFE_DATES.search(paragraphs_of(a)[0][:200])]


def news() -> list[Json]:
    """KPCrowd's stories, which the highlights are not fitted to."""
    return [story for story in keyphrase_set("kpcrowd.dev")[1::3] if _words(story) >= 400]


def _words(page: Json) -> int:
    return len(" ".join(paragraphs_of(page)).split())


def shown_marks(page: Json) -> list[str]:
    """Return each highlight that the extension paints, in brackets between the words around it."""
    highlights = find_terms(page, knowledge=knowledge("simple")).highlights
    command = ["node", "--input-type=module", "--eval", _WITH_DENSITIES]
    given = msgspec.json.encode([highlights, _words(page)])
    marks = json.loads(subprocess.check_output(command, input=given, cwd=BUILD.parent))
    return [_in_context(page, mark) for mark in marks if mark["density"] <= _USUAL_DENSITY]


def _in_context(page: Json, mark: Json) -> str:
    span = mark["span"]
    text, start, end = (
        page["sections"][span["section"]]["paragraphs"][span["paragraph"]],
        span["start"],
        span["end"],
    )
    return f"{mark['score']:.2f} {text[:start][-CONTEXT:]}[{mark['text']}]{text[end:][:CONTEXT]}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.evaluate.density", description=__doc__)
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--dev", action="store_true")
    arguments = parser.parse_args()
    Table.saving = not arguments.dev
    for kind, pages in {"Biographies": biographies(), "News": news()}.items():
        half = pages[arguments.dev :: 2]
        sample = half[:: max(len(half) // PAGES, 1)][:PAGES]
        marks, words = list(map(shown_marks, sample)), sum(map(_words, sample))
        for page, own in zip(sample, marks, strict=True) if arguments.list else ():
            print(f"\n# {page['title']} ({_words(page)} words)", *own, sep="\n")
        count = sum(map(len, marks))
        DENSITY.row(kind, len(sample), words, count, 1000 * count / words)


if __name__ == "__main__":
    main()
