"""The table of ranking methods. It names their code without importing it, to keep --help fast."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True, slots=True)
class Method:
    code: str
    """As "module:name" under `skimlight`."""
    about: str

    def load(self) -> Any:
        return resolve_name(f"skimlight.{self.code}")


METHODS = {
    "terms": {
        "default": Method("terms.default:rank", "what the text is about"),
        "study": Method("highlights.ranking:rank", "what a reader must learn, as highlighted"),
        "core": Method("terms.core:rank", "the one term that a snippet is about"),
        "cti": Method("papers.cti:rank", "context-aware term informativeness"),
        "cti+": Method("papers.cti:rank_plus", "cti weighted by place in the text"),
        **{
            name: Method("papers.baselines:rank", "a statistical baseline")
            for name in ("tf", "tfidf", "ridf", "variance", "burstiness", "gain")
        },
    },
    "sections": {
        "default": Method("outline.default:DefaultMethod", "what each section is about, in its own words"),
        "paper": Method("papers.phrases.written:PaperMethod", "frequent word sets that the section writes"),
        "word-sets": Method("papers.phrases.word_sets:WordSetMethod", "any frequent word set, as published"),
    },
    "index": {
        "default": Method("book.ranking:rank_default", "fitted to printed indexes"),
        "paper": Method("book.ranking:rank_paper", "structural weight times CTI alone"),
    },
}
RELATEDNESS = ("esa", "tfidf", "jaccard", "vectors")
