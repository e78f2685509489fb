"""The paper's candidates and measures for each target section of a set."""

from collections.abc import Iterator
from dataclasses import dataclass

from scripts.harness.corpora import section_set
from scripts.harness.indexes import knowledge
from skimlight.arrays import Floats
from skimlight.document.json_form import parse_document
from skimlight.knowledge.base import KnowledgeBase
from skimlight.papers.phrases.corpus import target_of
from skimlight.papers.phrases.measures import scaled
from skimlight.papers.phrases.word_sets import WordSetMethod
from skimlight.terms.page_cache import page_of

LEAST_CONTENT_WORDS = 50


@dataclass(frozen=True, eq=False)
class PaperSection:
    heading: str
    subheadings: list[str]
    phrases: list[str]
    measures: Floats
    """Scaled within the section."""
    knowledge: KnowledgeBase


def paper_sections(split: str, articles: int | None = None) -> Iterator[PaperSection]:
    """Every level-2 section with enough text. The method never reads headings."""
    for record in section_set(split)[:articles]:
        document = parse_document(record)
        method = WordSetMethod(page_of(document, knowledge("shared")))
        elsewhere = knowledge("shared").without(document.title)
        for number, section in enumerate(document.sections):
            target = target_of(method.corpus, number)
            if section.level == 2 and target.counts.sum() >= LEAST_CONTENT_WORDS:
                found, below = (
                    method.candidates(target),
                    [document.sections[n].heading for n in target.sections[1:]],
                )
                yield PaperSection(section.heading, below, found.texts, scaled(found.measures), elsewhere)
