"""Pages with a summary that people wrote, and the measures of an outline against it."""

import zlib
from functools import cache
from itertools import pairwise

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from scripts.harness.corpora import DATA, paragraphs_of, records, section_set
from scripts.harness.scores import stem, stemmed, words
from skimlight.document import Document, Json

_TRUE_LEVELS = ("vital3-2022", "cs2025", "top2018", "quality2015", "vital5-full2020", "bios2021")
_FEWEST_POINTS = 20


@cache
def articles_without_leads(split: str) -> list[Json]:
    """Wikipedia articles of 3,000 to 12,000 words, each with its lead as `summary`. A quarter are "test"."""
    found, reserved = [], {record["title"] for record in section_set("paper12")}
    for record in (
        r for shard in (0, 1) for r in records(DATA / "wikipedia" / f"articles-0{shard}.jsonl.xz")
    ):
        lead, *body = record["sections"]
        is_test = zlib.crc32(record["title"].encode()) % 4 == 0
        if (
            record["source"] in _TRUE_LEVELS
            and is_test == (split == "test")
            and record["title"] not in reserved
        ):
            summary, length = (
                "\n\n".join(lead["paragraphs"]),
                sum(len(p.split()) for p in paragraphs_of(record)),
            )
            if lead["level"] == 1 and len(summary.split()) >= 150 and 3000 <= length <= 12_000:
                found.append(record | {"id": record["title"], "sections": body, "summary": summary})
    return sorted(found, key=lambda record: zlib.crc32(record["title"][::-1].encode()))


def with_lead(article: Json) -> Json:
    lead = {"heading": "", "level": 1, "paragraphs": article["summary"].split("\n\n")}
    return article | {"sections": [lead, *article["sections"]]}


def main_sections(document: Document) -> list[range]:
    """The level-2 sections of at least 100 words, each with its subsections."""
    trees = (
        range(n, end) for n, end in enumerate(document.subtree_ends()) if document.sections[n].level == 2
    )
    return [
        t for t in trees if sum(len(p.split()) for n in t for p in document.sections[n].paragraphs) >= 100
    ]


def points(text: str) -> set[str]:
    """Its stems, less stop words, and their adjacent pairs."""
    stems = [stem(word) for word in words(text) if word not in ENGLISH_STOP_WORDS]
    return {*stems, *map(" ".join, pairwise(stems))}


def gist(sentence: str, summary_points: set[str]) -> float:
    own = points(sentence)
    return len(own & summary_points) / max(len(own), _FEWEST_POINTS)


def is_used_by(phrase: str, stemmed_summary: str) -> bool:
    return f" {stemmed(phrase)} " in f" {stemmed_summary} "


def authors_terms(module: Json, tree: range) -> list[set[str]]:
    """The stemmed forms of each term first marked in a section, other than its heading or the title."""
    said = {stemmed(module["title"]), stemmed(module["sections"][tree.start]["heading"])}
    entries = {definition["gold"] for definition in module["definitions"] if definition["section"] in tree}
    return [
        forms for entry in sorted(entries) if not (forms := set(map(stemmed, module["gold"][entry]))) & said
    ]
