"""What live ranking does to F@10, with a wiki on loopback that searches the evaluation articles.

python -m scripts.evaluate.live [--documents 25]

The stand-in gives snippets of Wikipedia's length, but has neither its breadth nor its search ranking.
"""

import argparse
import os
import tempfile
from dataclasses import replace

from scripts.evaluate.tables import Table
from scripts.harness.corpora import keyphrase_set
from scripts.harness.indexes import knowledge
from scripts.harness.mock_wiki import MockWiki
from scripts.harness.scores import scores
from skimlight.document import Json
from skimlight.knowledge.base import KnowledgeBase
from skimlight.knowledge.live import pacer, with_live
from skimlight.library import find_terms

SETS = {"inspec.dev": "Inspec", "duc2001.dev": "DUC-2001", "semeval2010.dev": "SemEval-2010"}
LEVELS = {"none": "None", "simple": "Simple English"}
DOCUMENTS, SNIPPET = 25, 150
LIVE = Table("live", "Local index", *SETS.values())


class IndexedWiki(MockWiki):
    def answer(self, parameters: dict[str, str]) -> Json:
        phrase = parameters["srsearch"].strip('"')
        hits = [
            {"title": context.title, "snippet": snippet(context.text, phrase)}
            for context in knowledge("shared").contexts(phrase)
        ]
        return {"query": {"search": hits}}


def snippet(passage: str, phrase: str) -> str:
    start = max(passage.lower().find(phrase) - SNIPPET // 2, 0)
    return passage[start : start + SNIPPET]


def f_at_10(records: list[Json], source: KnowledgeBase) -> float:
    found = [find_terms(record, knowledge=source) for record in records]
    assert all(notice.code != "live-unavailable" for answer in found for notice in answer.notices)
    return scores(records, [[term.text for term in answer.terms] for answer in found], (10,))["F@10"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=DOCUMENTS, help="from each set")
    documents = parser.parse_args().documents
    Table.saving = documents == DOCUMENTS
    pacer.RANKING = replace(pacer.RANKING, without_contact=10**6, with_contact=10**6, gap=0, timeout=60)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SKIMLIGHT_HOME=home, SKIMLIGHT_WIKI=IndexedWiki().address, SKIMLIGHT_OFFLINE="")
        for name, column in SETS.items():
            records = keyphrase_set(name)[:documents]
            for level, label in LEVELS.items():
                LIVE.row(label, f_at_10(records, knowledge(level)), start=column)
                live = with_live(knowledge(level), background=False)
                LIVE.row(f"{label}, with live", f_at_10(records, live), start=column)


if __name__ == "__main__":
    main()
