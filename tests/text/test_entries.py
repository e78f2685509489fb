import pytest

from skimlight.document import Document, Section
from skimlight.languages.english.language import ENGLISH
from skimlight.page.emphasis import LIFT, emphasis_lifts
from skimlight.text.analysis import analyse

MEANING = "Waits until all of the given tasks have finished, and then returns what they made."


def analysed(*paragraphs):
    return analyse(Document((Section(paragraphs),)), ENGLISH)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("coroutine pool.wait_for(task, timeout=None)", "pool.wait_for"),
        ("gather(*tasks) → list", "gather"),
        ("class pool.TaskGroup", "pool.TaskGroup"),
    ],
)
def test_a_signature_names_its_function(line, name):
    analysis = analysed(line, MEANING)
    assert analysis.texts(analysis.entries) == [name]


def test_the_terms_of_a_definition_list_are_emphasised_candidates():
    analysis = analysed("dirty read", MEANING, "lost update", MEANING)
    uses = analysis.candidates().uses
    lifted = uses[emphasis_lifts(analysis, uses) == LIFT["definition"]]
    assert sorted(analysis.texts(lifted)) == ["dirty read", "lost update"]


@pytest.mark.parametrize("line", ["A lone caption", "Then call gather(tasks).", "Paris (France)"])
def test_other_short_lines_are_no_entries(line):
    assert not len(analysed(MEANING, line, MEANING).entries)
