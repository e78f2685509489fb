"""How many highlights a reader gets on biographies and news, at the usual density.

    python -m scripts.evaluate.density [--list]

`--list` prints each highlight in its sentence, so that the junk can be counted.
The extension's own code chooses the marks, so this needs Node.
"""

import argparse
import json
import re
import subprocess

import msgspec

from scripts.evaluate.tables import Table
from scripts.harness.corpora import BUILD, DATA, paragraphs_of, records, word_count
from scripts.harness.indexes import knowledge
from scripts.harness.salience import salience_set
from skimlight import find_terms
from skimlight.document import Json

DENSITY = Table("density", "At the usual density", "Pages", "Words", "Highlights", "In 1,000 words")
CONTEXT = 25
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
    return [a for a in articles if word_count(a) >= 2000 and _LIFE_DATES.search(paragraphs_of(a)[0][:200])]


def news() -> list[Json]:
    """The stories of GUM's and SEL's test splits."""
    return [page for page in salience_set("gum.test") if page["genre"] == "news"] + salience_set("sel.test")


def shown_marks(page: Json) -> list[str]:
    """Return each highlight that the extension paints, in brackets between the words around it."""
    highlights = find_terms(page, knowledge=knowledge("simple")).highlights
    command = ["node", "--input-type=module", "--eval", _WITH_DENSITIES]
    given = msgspec.json.encode([highlights, word_count(page)])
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
    arguments = parser.parse_args()
    for kind, pages, count in (("Biographies", biographies(), 8), ("News", news(), 20)):
        sample = pages[8 :: len(pages) // count][:count]
        marks, words = list(map(shown_marks, sample)), sum(map(word_count, sample))
        for page, own in zip(sample, marks, strict=True) if arguments.list else ():
            print(f"\n# {page['title']} ({word_count(page)} words)", *own, sep="\n")
        shown = sum(map(len, marks))
        DENSITY.row(kind, len(sample), words, shown, 1000 * shown / words)


if __name__ == "__main__":
    main()
