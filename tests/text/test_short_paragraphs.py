"""Pages whose first lines are very short and repeat the title, as menus and tables of contents do."""

from dataclasses import fields, is_dataclass

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skimlight import find_terms, summarise_sections
from skimlight.document import Document, Section, Span
from skimlight.knowledge.base import KnowledgeBase

PROSE = "Plumbers join a copper pipe with solder. The solder melts under a torch and seals the joint."
PIPES = Document((Section(("Lead Pipes", "Plastic Drain Pipes", PROSE)),), "Copper Pipes")

NAME_WORDS = st.sampled_from(["Copper", "Lead", "Drain", "Pipes"])
OTHER_WORDS = st.sampled_from(["of", "the", "is", "solder", "PVC", "3", "(", ")", ",", ".", "🔧"])
NAMES = st.lists(NAME_WORDS, min_size=1, max_size=3).map(" ".join)
LINES = st.lists(NAME_WORDS | OTHER_WORDS, max_size=4).map(" ".join)
PARAGRAPHS = st.one_of(
    NAMES, LINES, st.just(PROSE), st.builds("{}. {}. {}".format, NAMES, NAMES, st.just(PROSE))
)
SECTIONS = st.builds(Section, st.lists(PARAGRAPHS, min_size=1, max_size=5).map(tuple), st.just("") | NAMES)
PAGES = st.builds(Document, st.lists(SECTIONS, min_size=1, max_size=2).map(tuple), NAMES)


def spans_in(value):
    if isinstance(value, Span):
        yield value
    elif is_dataclass(value):
        yield from spans_in([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, tuple | list):
        for item in value:
            yield from spans_in(item)


@settings(max_examples=200, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(PAGES)
def test_every_span_lies_inside_its_paragraph(page):
    answers = [job(page, knowledge=KnowledgeBase()) for job in (find_terms, summarise_sections)]
    for span in spans_in(answers):
        assert span.section >= 0 and span.paragraph >= 0
        paragraph = page.sections[span.section].paragraphs[span.paragraph]
        assert 0 <= span.start < span.end <= len(paragraph.encode("utf-16-le")) // 2


def test_short_first_lines_that_repeat_the_title_still_give_the_terms():
    assert "solder" in [term.text for term in find_terms(PIPES, knowledge=KnowledgeBase()).terms]
