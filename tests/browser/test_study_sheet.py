import html
import itertools
import re

import pytest
from anki.collection import Collection, ImportCsvRequest
from anki.lang import set_lang

from scripts.harness.browser.steps import (
    SUMMARIES,
    download,
    download_cards,
    downloaded,
    full_sidebar,
    keep_toasts,
    open_card,
)
from scripts.harness.browser.texts import MARKUP, SWEDISH, TIDES
from scripts.harness.browser.view import wait_for
from tests.browser import pages

ADDRESS = "https://en.wikipedia.org/wiki/Tides"
NEAP = "A neap tide is a weak tide that comes a week later, when they pull at right angles."


def markdown_of(browser, sidebar):
    browser.clear_downloads()
    return download(browser, sidebar, "#export-markdown", ".md")


def entries_of(markdown):
    terms = markdown.partition("## Key terms\n")[2].partition("\n## ")[0]
    return dict(entry.split("\n", 1) for entry in terms.split("\n### ")[1:])


def open_terms(browser):
    sidebar = full_sidebar(browser)
    sidebar.click("#terms-tab")
    return sidebar


def tick_all(sidebar):
    """The reader's own ticks stay on a sheet, however long it gets."""
    sidebar.click("#terms-tab")
    sidebar.click("#tick-all")
    sidebar.click("#tick-all")


def add(sidebar, text):
    sidebar.do(f"$('#new-term').value = {text!r}")
    sidebar.click("#add-term")
    sidebar.wait("$('#new-term').value === ''")


def test_a_sheet_has_only_good_explained_terms_and_at_most_half_the_length(browser, open_wiki, tap):
    def with_falling_scores(answer):
        first, second, third = [term for term in answer["terms"] if term["definition"]][:3]
        unexplained = second | {"score": 0.7, "definition": None, "sentence": None}
        padding = [first | {"key": str(n), "text": f"term {n}", "score": 0.6} for n in range(40)]
        return answer | {"terms": [first | {"score": 0.8}, unexplained, *padding, third | {"score": 0.1}]}

    tap.edits["terms"] = with_falling_scores
    open_wiki()
    sidebar = keep_toasts(full_sidebar(browser))
    assert sidebar.run("$$('#terms .tick').map((box) => box.checked)") == [True, False] + [True] * 40
    markdown = markdown_of(browser, sidebar)
    assert len(markdown) <= sum(len(text) for paragraphs in TIDES.values() for text in paragraphs) / 2
    assert entries_of(markdown) and "## Outline" in markdown and "Key phrases" not in markdown
    sidebar.see("#toast", "more terms would make it over half")


def test_the_sheet_explains_every_term_and_credits_its_sources(browser, open_wiki, tap):
    # Long enough to leave room for a whole sheet.
    open_wiki(pages.wikipedia(pages.prose(TIDES) + f"<h2>More</h2><p>{'And so on. ' * 2000}</p>"))
    sidebar = keep_toasts(full_sidebar(browser))
    tick_all(sidebar)
    sidebar.click("#outline-tab")
    markdown = markdown_of(browser, sidebar)
    entries = entries_of(markdown)
    assert markdown.startswith("# Tides\n")
    brief = markdown.partition("## In brief\n")[2].partition("## Outline")[0]
    assert brief.count("\n- ") == len(tap.answer("sections")["brief"]) > 0
    quoted = [name for name, body in entries.items() if body.startswith("\n> ")]
    assert quoted[:10] == [term["text"] for term in tap.answer("terms")["terms"] if term["sentence"]][:10]
    for part in (f"> {NEAP}\n", SUMMARIES["neap tide"], "](https://encyclopedia.test/"):
        assert part in entries["neap tide"]
    assert (
        sidebar.see("[data-section='2'] .sentence")
        in markdown.partition("### Prediction")[2].partition("###")[0]
    )
    assert NEAP.replace("neap tide", "_____") in markdown
    assert f"[Tides]({ADDRESS}), on Wikipedia ([CC BY-SA 4.0](" in markdown
    assert f"{len(entries)} terms and " in sidebar.see("#toast", "Saved")
    assert not any(request.body.get("live") for request in tap.asked("lookup"))


def test_an_article_that_does_not_fit_stays_out(browser, open_site, tap):
    tap.edits["lookup"] = lambda answer: {
        **answer,
        "results": [{**article, "fits": False} for article in answer["results"]],
    }
    open_site()
    sidebar = full_sidebar(browser)
    tick_all(sidebar)
    markdown = markdown_of(browser, sidebar)
    assert entries_of(markdown)["neap tide"].strip() == f"> {NEAP}"
    assert "CC BY-SA" not in markdown


def test_unticked_and_known_terms_stay_out(browser, open_wiki, tap):
    tap.edits["terms"] = lambda answer: answer | {"terms": answer["terms"][:12]}
    open_wiki()
    sidebar = full_sidebar(browser)
    tick_all(sidebar)
    sidebar.click("#outline-tab")
    terms = tap.answer("terms")["terms"]
    known = next(term for term in terms[1:] if term["text"] in sidebar.texts(".chip"))
    browser.store(known={"version": 1, "terms": [{"key": known["key"], "text": known["text"]}]})
    wait_for(lambda: known["text"] not in sidebar.texts(".chip"), "the term to leave the outline")
    sidebar.click("#terms-tab")
    sidebar.click("#terms .tick")
    sidebar.see("#tally", f"{len(terms) - 2} of {len(terms) - 1} terms")
    wanted = [term["text"] for term in terms[1:] if term is not known]
    markdown = markdown_of(browser, sidebar)
    unexplained = re.findall(r"explain them: (.*)\.\*", markdown)
    assert {*entries_of(markdown), *(name for names in unexplained for name in names.split(", "))} == set(
        wanted
    )

    sidebar.reload()
    sidebar.click("#terms-tab")
    sidebar.see("#tally", f"{len(wanted)} of")
    sidebar.click("#tick-all")
    assert "## Key terms" not in markdown_of(browser, sidebar)
    open_wiki(pages.volcanoes(), "Volcanoes")
    sidebar.see("#terms li", "caldera")
    assert sidebar.run("$$('#terms .tick').some((box) => box.checked)")


def test_selected_or_typed_text_becomes_a_term(browser, open_wiki):
    first = "Some say that the ebb is simply not worth a thought."
    second = "In 1900 Dr. Reed of St. Ives found it simply not so."
    tab = open_wiki(pages.wikipedia(f"{pages.prose(TIDES)}<p>{first} {second} He left.</p>"))
    sidebar = keep_toasts(open_terms(browser))
    tab.do("""
        const text = $$('p').at(-1).firstChild, at = text.data.lastIndexOf("simply not");
        getSelection().setBaseAndExtent(text, at, text, at + "simply not ".length);
    """)
    sidebar.wait("$('#new-term').value === 'simply not'")
    sidebar.click("#add-term")
    sidebar.see("#terms li:first-child", "simply not")
    add(sidebar, "Neap Tide")
    sidebar.see("#toast", "listed already")
    add(sidebar, "qzx (c++")
    sidebar.see("#toast", "not in this text")

    markdown = markdown_of(browser, sidebar)
    assert entries_of(markdown)["simply not"].strip() == f"> {second}"
    assert "qzx (c++" not in entries_of(markdown)
    assert "explain them: qzx (c++" in markdown
    assert "explain them: qzx (c++" in sidebar.see("#toast", "Saved")

    sidebar.click(".term-name")
    sidebar.wait_gone(".loading")
    sidebar.click(".know")
    sidebar.see("#terms li:first-child", "simply not")
    assert "known" not in browser.stored()


def test_cards_have_fronts_of_their_own(browser, open_wiki):
    open_wiki()
    sidebar = keep_toasts(full_sidebar(browser))
    rows = download_cards(browser, sidebar)
    cards = dict(rows)
    assert len(cards) == len(rows)
    assert all(f"Wikipedia, CC BY-SA 4.0, {ADDRESS}" in back for back in cards.values())
    assert SUMMARIES["neap tide"] in cards["neap tide\n(Tides)"]
    assert cards[f"{NEAP.replace('neap tide', '_____')}\n(Tides)"].startswith("neap tide\n")
    blanks = [(front.split("\n")[0], back.split("\n")) for front, back in rows if "_____" in front]
    assert len({back[2] for _, back in blanks}) == len(blanks)
    for question, (answers, _, sentence, _) in blanks:
        gaps = re.fullmatch(re.escape(question).replace("_____", "(.+)"), sentence).groups()
        assert {gap.lower() for gap in gaps} == set(answers.lower().split(" · "))

    assert not [front for front in cards if "main point" in front]
    assert f"{len(rows)} cards" in sidebar.see("#toast", "Saved")


@pytest.mark.parametrize("language", ["en_US", "de_DE", "ja_JP"])
def test_anki_imports_every_card(browser, open_wiki, tmp_path, language):
    open_wiki(pages.wikipedia(pages.prose({**TIDES, f'#1, "{MARKUP}"': TIDES["Causes"]}), "#Tides; é"))
    cards = download_cards(browser, full_sidebar(browser))
    (path,) = map(str, browser.downloads.glob("*.csv"))

    set_lang(language)
    collection = Collection(str(tmp_path / "collection.anki2"))
    try:
        collection.import_csv(ImportCsvRequest(path=path, metadata=collection.get_csv_metadata(path, None)))
        notes = [collection.get_note(number) for number in sorted(collection.find_notes(""))]
        assert (notes[0].keys() == ["Front", "Back"]) == (language == "en_US")
        assert collection.card_count() == len(cards)
    finally:
        collection.close()
    assert not any(note.tags or "<img" in note.joined_fields() for note in notes)
    assert [[html.unescape(field.replace("<br>", "\n")) for field in note.fields] for note in notes] == cards


def test_an_empty_sheet_is_not_saved(browser, open_site):
    open_site(pages.article(SWEDISH, "Tidvatten", language="sv"))
    sidebar = full_sidebar(browser)
    sidebar.click("#export-csv")
    sidebar.see("#toast", "Nothing was saved")
    assert not list(browser.downloads.iterdir())


def test_no_blank_shows_the_sentence_of_another(browser, open_wiki, tap):
    def with_overlapping_passages(answer):
        found = [term for term in answer["terms"] if term["sentence"]]
        first, second = next(
            (a, b)
            for a, b in itertools.combinations(found, 2)
            if a["sentence"] != b["sentence"] and place_of(a) == place_of(b)
        )
        whole = {**second["sentence"], "start": 0, "end": max(t["sentence"]["end"] for t in (first, second))}
        return {**answer, "terms": [first, {**second, "sentence": whole, "definition": None}]}

    def place_of(term):
        return term["sentence"]["section"], term["sentence"]["paragraph"]

    tap.edits["terms"] = with_overlapping_passages
    open_wiki()
    cards = download_cards(browser, full_sidebar(browser))
    (answer,) = [back.split("\n")[0] for front, back in cards if "_____" in front]
    assert answer.lower().startswith(tap.answer("terms")["terms"][0]["text"].lower()[:4])


def test_a_blank_never_cuts_an_identifier(browser, open_wiki, tap):
    tap.edits["terms"] = lambda answer: {**answer, "terms": []}
    sentence = "A sonde is a float that logs to tide.sonde, sonde_log or sea::sonde when run with --sonde."
    open_wiki(pages.wikipedia(pages.prose({**TIDES, "Logging": [sentence]})))
    sidebar = open_terms(browser)
    add(sidebar, "sonde")
    (front,) = [
        front for front, _ in download_cards(browser, sidebar) if "_____" in front and "logs" in front
    ]
    assert sentence.partition(" is ")[2] in front


def test_a_long_title_gives_a_file_name_of_whole_words(browser, open_wiki):
    open_wiki(pages.wikipedia(title="Measuring the tides " * 3 + "with uncommon instrumentation"))
    download_cards(browser, full_sidebar(browser))
    (path,) = browser.downloads.glob("*.csv")
    assert path.name.endswith(" with uncommon study sheet.csv")


def test_an_added_term_is_found_in_any_number_and_goes_once_it_is_known(browser, open_wiki, tap):
    tap.edits["terms"] = lambda answer: {**answer, "terms": []}
    tab = open_wiki()
    mark = next(mark for mark in tab.wait_highlights() if mark["text"].endswith(("tide", "range", "force")))
    sidebar = open_terms(browser)
    add(sidebar, "winding creek")
    assert sidebar.see("#toast") == "Added “winding creek”."
    sidebar.see("#terms li", "1×")

    plural = f"{mark['text']}s"
    add(sidebar, plural)
    open_card(tab, mark)
    tab.wait_gone(".loading")
    tab.click(".know")
    sidebar.see("#tally", "of 1 term")
    assert list(entries_of(markdown_of(browser, sidebar))) == ["winding creek"]
    add(sidebar, plural)
    sidebar.see("#terms li", plural)


def test_overlapping_exports_are_both_saved_and_a_failed_one_says_why(browser, open_wiki, tap):
    open_wiki()
    sidebar = full_sidebar(browser)
    tap.held.add("lookup")
    sidebar.click("#export-markdown")
    sidebar.click("#export-csv")
    wait_for(lambda: len(tap.asked("lookup")) == 2, "both exports to begin")
    tap.held.clear()
    sidebar.see("#toast", "study sheet.md")
    sidebar.see("#toast", "study sheet.csv")
    for suffix in (".md", ".csv"):
        downloaded(browser, suffix)

    tap.dropped.add("lookup")
    sidebar.click("#export-csv")
    assert "`" not in sidebar.see("#toast", "not saved")
    sidebar.see("#toast code", "setup")
