"""The evaluation books have no locators in their gold data, so locators are tested on this small book."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from lxml import html

from scripts.harness.wiki import paragraphs
from skimlight import make_index
from skimlight.book import printouts
from skimlight.book.entries import Entry
from skimlight.book.evidence import context_weights, pointwise_mutual_information
from skimlight.cli.root import skimlight
from skimlight.document import Document, PageStart, Section, Span
from skimlight.document.json_form import document_json
from skimlight.languages.english.language import ENGLISH
from skimlight.text.analysis import analyse

CHAPTERS = {
    "Setting out": (
        "We bought bread and train tickets, and hoped to see a moraine and a geyser.",
        "The hotel served soup. A poster of a moraine hung above the piano.",
    ),
    "Ice": (
        "A glacier is a body of ice that creeps downhill. The glacier grinds rock as it moves.",
        "A moraine is a ridge of rock debris left by a glacier. Each moraine marks where the ice stopped.",
    ),
    "Fire": (
        "Magma rises through the crust of a volcano and erupts as lava.",
        "A geyser is a hot spring that erupts in steam. Magma heats the water beneath the geyser.",
    ),
    "Going home": ("Our luggage was lost at the airport, with my photograph of the moraine and the geyser.",),
}
BOOK = Document(tuple(Section(texts, heading) for heading, texts in CHAPTERS.items()), "A Northern Journey")
PAGED = replace(
    BOOK, pages=tuple(PageStart(10 + 2 * s + p, s, p) for s in range(4) for p in range(2 - s // 3))
)


def places(book, knowledge, **options):
    entries = make_index(book, entries=40, knowledge=knowledge, **options).entries
    return {
        entry.text.lower(): [(span.section, span.paragraph) for span in entry.locators] for entry in entries
    }


def test_an_entry_points_to_where_its_term_is_explained_and_not_to_every_mention(knowledge):
    found = places(BOOK, knowledge)
    assert (found["moraine"], found["geyser"]) == ([(1, 1)], [(2, 1)])


def test_the_papers_method_keeps_the_pairs_with_the_highest_weight_times_cti(index):
    assert places(BOOK, index, method="paper")["glacier"] == [(1, 0)]


def test_context_weights_fall_with_distance_from_the_heading():
    assert context_weights(analyse(paragraphs("a", "b", "c", "d"), ENGLISH).layout).tolist() == [
        0,
        0,
        1,
        0.75,
        0.5,
        0.25,
    ]


def test_pmi_on_a_worked_example():
    analysis = analyse(paragraphs("sea level and sea ice"), ENGLISH)
    phrases = analysis.ngrams
    pmi = dict(
        zip(
            analysis.texts(analysis.usual_runs(phrases)),
            pointwise_mutual_information(analysis, phrases),
            strict=True,
        )
    )
    # Five words and three block breaks: log2(1 * 8 / (2 * 1)).
    assert (pmi["sea level"], pmi["sea"]) == (2, 0)


def test_the_default_size_follows_the_books_length(index):
    sizes = [
        len(make_index(replace(BOOK, sections=BOOK.sections * n), knowledge=index).entries) for n in (1, 40)
    ]
    assert sizes[0] == 10 < sizes[1]


def test_neighbouring_pages_merge_and_entries_are_alphabetical():
    spans = tuple(Span(section, paragraph, 0, 1) for section, paragraph in ((0, 1), (1, 0), (1, 1), (3, 0)))
    entries = (Entry("zinc", 1, spans), Entry("Éclair", 1, spans[:1]), Entry("apple", 1, spans[1:2]))
    assert printouts.as_text(PAGED, entries).split("\n\n")[1:] == [
        "apple, 12",
        "Éclair, 11",
        "zinc, 11–13, 16",
    ]
    assert printouts.as_text(BOOK, entries).endswith("zinc, Setting out ¶2; Ice ¶1–2; Going home ¶1")


def test_sections_with_the_same_heading_are_told_apart():
    outline = [("Ice", 2), ("Summary", 3), ("Fire", 2), ("Summary", 3), ("Notes", 2), ("Notes", 2)]
    book = Document(tuple(Section(("Text.",), heading, level) for heading, level in outline))
    entry = Entry("zinc", 1, tuple(Span(section, 0, 0, 1) for section in (1, 3, 4, 5)))
    assert printouts.as_text(book, (entry,)).endswith(
        "zinc, Ice › Summary ¶1; Fire › Summary ¶1; Notes (1) ¶1; Notes (2) ¶1"
    )


def test_front_matter_is_named_once_and_joins_no_range():
    book = replace(BOOK, pages=(PageStart(0, 0, 0), PageStart(1, 1, 0), PageStart(2, 1, 1)))
    entry = Entry("zinc", 1, tuple(Span(s, p, 0, 1) for s in (0, 1) for p in (0, 1)))
    assert printouts.as_text(book, (entry,)).endswith("zinc, front matter, 1–2")


def test_a_numbered_chapter_goes_by_its_number():
    book = Document((Section(("Zinc is a metal.",), "CHAPTER XIV. THE METALS AND THEIR MANY ORES"),))
    assert printouts.as_text(book, (Entry("zinc", 1, (Span(0, 0, 0, 4),)),)).endswith("zinc, Chapter XIV ¶1")


def test_markup_in_a_book_stays_text_and_every_link_has_its_passage():
    markup = "<img src=x> [a](javascript:b)"
    book = Document((Section((markup,), markup),), markup)
    entries = (Entry(markup, 1, (Span(0, 0, 0, 4),)),)
    page = html.fromstring(printouts.as_html(book, entries))
    assert not page.xpath("//img")
    assert page.get_element_by_id(page.xpath("//a/@href")[0][1:]).xpath("p/text()") == [markup]
    assert printouts.as_markdown(book, entries).count(r"\<img src\=x\> \[a\]\(javascript\:b\)") == 3


@pytest.mark.parametrize(
    ("form", "line"), [("text", "moraine, 13"), ("markdown", "- moraine, 13"), ("html", ">13</a>")]
)
def test_the_command(form, line):
    result = CliRunner().invoke(skimlight, ["index", "-", "--format", form], json.dumps(document_json(PAGED)))
    assert result.exit_code == 0
    assert line in result.stdout


def test_the_command_as_json():
    result = CliRunner().invoke(
        skimlight, ["index", "-", "--json", "--entries", "3"], json.dumps(document_json(PAGED))
    )
    entries = json.loads(result.stdout)["entries"]
    assert [entry["score"] for entry in entries] == sorted(
        (entry["score"] for entry in entries), reverse=True
    )
    assert len(entries) == 3
    assert all(10 <= locator["page"] <= 16 for entry in entries for locator in entry["locators"])
