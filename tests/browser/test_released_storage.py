"""The extension's half of tests/promises. It is here to share these browsers."""

import json

import pytest

from scripts.harness.browser.steps import words
from scripts.harness.browser.view import wait_for
from tests.promises import RELEASED


@pytest.fixture
def records(browser, tap):
    """As the release's options page and "I know this" stored them, but with this test's port."""
    records = json.loads((RELEASED / "extension-storage.json").read_text("utf-8"))
    records["settings"]["port"] = tap.port
    browser.store(**records)
    return records


def test_released_options_are_shown_and_survive_a_change(browser, records, tap):
    options = browser.open_own_page("options")
    options.wait("$('#blue').checked && $('#density').value === '5' && !$('#wikipedia').checked")
    options.wait(f"$('#port').value === '{tap.port}'")
    assert options.run("$('#ask-never').checked")
    options.see("#sites li", "notes.test")
    for term in records["known"]["terms"]:
        options.see("#known", term["text"])
    options.click("#pink")
    wait_for(lambda: browser.stored()["settings"]["colour"] == "pink", "the colour to change")
    assert browser.stored()["settings"].items() >= (records["settings"] | {"colour": "pink"}).items()
    assert browser.stored()["known"] == records["known"]


def test_released_known_terms_stay_hidden(browser, records, open_wiki):
    def known_but_shown(marks):
        return {word.lower() for word in words(marks)} & {term["text"] for term in records["known"]["terms"]}

    browser.configure(wikipedia=True)
    tab = open_wiki()
    assert not known_but_shown(tab.wait_highlights())
    browser.store(known={"version": 1, "terms": []})
    wait_for(lambda: known_but_shown(tab.highlights()), "the terms to show once they are forgotten")


def test_released_known_terms_become_english_ones_when_the_list_changes(browser, records):
    first, *others = sorted(records["known"]["terms"], key=lambda term: term["text"].lower())
    options = browser.open_own_page("options")
    options.see("#known li", first["text"])
    options.click("#known li button")
    known = wait_for(lambda: (now := browser.stored()["known"])["version"] == 2 and now, "the new format")
    assert sorted(known["terms"], key=lambda term: term["text"].lower()) == [
        term | {"language": "en"} for term in others
    ]
