from itertools import permutations

import pytest

from scripts.harness.notebook import change, keep, kept, saved

MORAINE = {"key": "moraine", "text": "moraine", "quote": "A moraine is a ridge.", "defines": True}


def mark(at, was=None, **fields):
    return change("mark", at, page="a", mark="m", set=fields, was=was)


def topics(post):
    return {topic["name"]: topic["pages"] for topic in post("state")["topics"]}


def test_edits_give_the_same_page_in_any_order_and_when_repeated(monkeypatch, tmp_path):
    first = keep("a", "Old.", at=1, terms=[MORAINE])
    edits = [
        change("pick", 2, page="a", key="moraine", set={"ticked": True, "choice": {"picked": "none"}}),
        change("pick", 3, page="a", key="moraine", set={"ticked": False}),
        keep("a", "New.", at=4, terms=[MORAINE]),
        change("move", 5, page="a", topic="Rock"),
    ]
    for number, order in enumerate(permutations(edits)):
        monkeypatch.setenv("SKIMLIGHT_HOME", str(tmp_path / str(number)))
        saved(first, *order, first, *order)
        page = kept("a")
        assert (page.topic, page.document["sections"][0]["paragraphs"]) == ("Rock", ["New."])
        assert (page.terms[0].ticked, page.terms[0].choice) == (False, {"picked": "none"})


def test_a_note_that_two_browsers_edit_keeps_both_texts_once():
    saved(keep("a", "Ice.", at=1), mark(2, exact="Ice", note="first"))
    here, there = mark(4, "first", note="from here"), mark(3, "first", note="from there")
    saved(here, there, there, here)
    assert kept("a").marks[0].note == "from here\n\nfrom there"
    saved(mark(5, "from here\n\nfrom there", note="settled"))
    assert kept("a").marks[0].note == "settled"


def test_drafts_that_are_typed_beside_anothers_note_do_not_pile_up():
    saved(keep("a", "Ice.", at=1), mark(2, exact="Ice"), mark(3, "", note="ice"))
    saved(mark(4, "", note="nice"), mark(5, "nice", note="nice and"), mark(6, "nice and", note="Cold"))
    saved(mark(7, "ice", note="ice melts"))
    assert kept("a").marks[0].note == "ice melts\n\nCold"


def test_a_deletion_beats_earlier_changes_and_the_page_can_be_kept_again():
    saved(keep("a", "Ice.", at=1), change("forget", 5, page="a"))
    saved(keep("a", "Ice.", at=2), mark(3, exact="Ice"))
    assert kept("a") is None
    saved(keep("a", "Ice.", at=6), mark(4, exact="Ice"))
    assert kept("a").marks == ()


@pytest.mark.parametrize(
    "fields",
    [
        {"op": "forget", "page": "a"},
        {"op": "drop", "topic": "Ice"},
        {"op": "unmark", "page": "a", "mark": "m"},
    ],
)
def test_a_late_deletion_spares_later_work_and_says_so(post, fields):
    saved(keep("b", "Ice.", at=1), keep("a", "Ice.", at=1), mark(9, exact="Ice"))
    [result] = post("changes", changes=[change(at=5, **fields)])["results"]
    assert result["status"] == "refused" and "still kept" in result["message"]
    assert kept("a").marks and kept("b")


def test_a_bad_change_is_refused_alone(post):
    batch = [
        change("explode"),
        keep("b", document={"sections": 3}),
        mark(1, exact="Ice"),
        keep("a", "Half a pair: \ud83d.", title="\ud83d"),
        mark(2**52, note="of no mark"),
    ]
    statuses = [result["status"] for result in post("changes", changes=batch)["results"]]
    assert statuses == ["refused", "refused", "refused", "saved", "refused"]
    assert topics(post) == {"Ice": 1}


def test_changes_follow_a_renamed_topic_and_a_rename_merges(post):
    saved(keep("a", "Ice.", at=1, terms=[MORAINE]), keep("b", "Rock.", at=1, topic="geology"))
    saved(change("gloss", 2, topic="ice", key="moraine", set={"explanation": "Mine."}))
    saved(change("rename", 5, topic="ICE", name="Geology"), keep("late", "Snow.", at=3))
    assert topics(post) == {"Geology": 3}
    assert post("topic", topic="geology")["glossary"][0]["explanation"] == "Mine."
    saved(keep("new", "Frost.", at=6))
    assert topics(post) == {"Ice": 1, "Geology": 3}


def test_a_late_deletion_spares_a_topic_that_was_merged_or_renamed_and_says_so(post):
    saved(keep("a", "Ice.", at=1), keep("b", "Rock.", at=1, topic="Rock"))
    saved(change("rename", 5, topic="Ice", name="Rock"))
    drops = [change("drop", 3, topic="Rock"), change("drop", 7, topic="Ice")]
    assert [result["status"] for result in post("changes", changes=drops)["results"]] == ["refused"] * 2
    assert topics(post) == {"Rock": 2}


def test_a_moved_page_takes_only_its_own_terms_edits(post):
    cell = {"key": "cell", "text": "cell"}
    saved(keep("a", "Ice.", terms=[MORAINE]), keep("b", "Ice.", terms=[cell]))
    saved(keep("c", "Law.", topic="Law", terms=[cell]))
    saved(*(change("gloss", topic="Ice", key=k, set={"explanation": "Mine."}) for k in ("cell", "moraine")))
    backup = post("export")["data"]
    saved(change("move", page="a", topic="Law"))
    post("restore", data=backup)
    assert [entry["explanation"] for entry in post("topic", topic="Law")["glossary"]] == ["", "Mine."]
    stale = change("gloss", topic="Ice", key="moraine", set={"explanation": "Nobody would see this."})
    assert post("changes", changes=[stale])["results"][0]["status"] == "refused"


def test_terms_that_the_reader_worked_on_stay_whatever_the_copy_has(post):
    terms = [{"key": name, "text": name} for name in ("explained", "ticked", "untouched")]
    saved(
        keep("a", "Old.", terms=terms),
        change("gloss", topic="Ice", key="explained", set={"explanation": "Mine."}),
        change("pick", page="a", key="ticked", set={"ticked": True}),
        keep("a", "New.", terms=[MORAINE]),
        change("pick", page="a", key="later", set={"text": "later", "ticked": True}),
    )
    assert [term.text for term in kept("a").terms] == ["moraine", "explained", "ticked", "later"]


def test_old_known_terms_and_options_never_beat_an_edit(post):
    term = {"language": "en", "key": "ice", "text": "Ice"}
    saved(change("know", 5, known=False, **term), change("option", 5, name="colour", value="pink"))
    saved(change("know", 0, known=True, **term), change("option", 0, name="colour", value="blue"))
    saved(
        change("know", 0, known=True, **term | {"language": "de"}), change("option", 0, name="skim", value=2)
    )
    state = post("state")
    assert state["known"] == [term | {"language": "de", "other_keys": []}]
    assert state["options"] == {"colour": "pink", "skim": 2}


def test_an_added_term_comes_first_and_can_be_taken_away():
    own = {"text": "firn", "added": {"text": "firn"}}
    saved(keep("a", "Ice.", at=1, terms=[MORAINE]), change("pick", 2, page="a", key="firn", set=own))
    assert [term.text for term in kept("a").terms] == ["firn", "moraine"]
    saved(keep("a", "Ice.", at=3, terms=[{"key": "firn", "text": "firn"}, MORAINE]))
    saved(change("pick", 4, page="a", key="firn", set={"added": None, "ticked": False}))
    assert [term.text for term in kept("a").terms] == ["moraine"]
