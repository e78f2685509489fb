"""What each release stored in the browser still loads. The server's half is in tests/promises."""

import json
from pathlib import Path

import pytest

from scripts.harness.browser.steps import words
from scripts.harness.browser.view import wait_for

# Each file was written by that release's own code. Never edit one: fix the extension, or migrate.
STORED_BY_0_1 = Path(__file__).parents[1] / "promises" / "0.1.0" / "extension-storage.json"
STORED_BY_0_2 = Path(__file__).with_name("stored-by-0.2.0.json")


def restore(path, browser, tap):
    """Puts a release's records in the browser's storage, with this test's port."""
    records = json.loads(path.read_text("utf-8"))
    records["settings"]["port"] = tap.port
    browser.store(**records)
    return records


@pytest.fixture
def records(browser, tap):
    return restore(STORED_BY_0_1, browser, tap)


@pytest.mark.parametrize(
    ("path", "always_ask"), [(STORED_BY_0_1, "never"), (STORED_BY_0_2, "wikipedia")], ids=["0.1.0", "0.2.0"]
)
def test_released_options_are_shown_and_survive_a_change(browser, tap, path, always_ask):
    records = restore(path, browser, tap)
    options = browser.open_own_page("options")
    options.wait("$('#blue').checked && $('#density').value === '5' && !$('#wikipedia').checked")
    options.wait(f"$('#port').value === '{tap.port}'")
    assert options.run(f"$('#ask-{always_ask}').checked")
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


def test_0_2_known_terms_hide_by_any_key_but_only_in_their_language(browser, open_wiki, tap):
    def with_stored_keys(answer):
        keys = ["tidal range", "springs", "gift"]
        marks = zip(answer["highlights"], keys, strict=False)
        staged.extend(mark | {"key": key, "other_keys": [], "score": 0.9} for mark, key in marks)
        return answer | {"highlights": staged[:3]}

    staged = []
    tap.edits["terms"] = with_stored_keys
    restore(STORED_BY_0_2, browser, tap)
    browser.configure(wikipedia=True)
    assert words(open_wiki().wait_highlights()) == [staged[2]["text"]]


def test_0_2_popup_settings_still_apply(browser, open_site, tap):
    restore(STORED_BY_0_2, browser, tap)
    browser.new_tab(browser.settings_page)
    browser.open_popup().wait("$('#language').value === 'fr'")
    browser.close_popup()
    open_site()
    browser.open_popup().wait("$('#skim-amount').value === '4'")


def test_0_2_server_command_is_shown_while_the_server_is_off(browser, tap):
    tap.switch_off()
    command = restore(STORED_BY_0_2, browser, tap)["server"]["command"]
    browser.open_own_page("options").see(".command code", f"{command} setup")
