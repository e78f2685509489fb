from scripts.harness.browser.steps import download, drop, full_sidebar
from scripts.harness.browser.texts import MARKUP, TIDES, VOLCANOES
from tests.browser import pages
from tests.browser.pdf import pdf_of

PDF = pdf_of(TIDES, "A Paper on Tides")


def test_the_pdf_in_a_tab_is_summarised_with_page_numbers(browser, web, tap):
    tab = browser.new_tab(web.serve("https://papers.test/tides.pdf", PDF, "application/pdf"))
    popup = browser.open_popup()
    popup.see("#closed", "cannot be highlighted")
    popup.see("#sidebar", "Summarise this PDF")
    popup.click("#sidebar")
    sidebar = browser.find_sidebar()
    if browser.name == "firefox":
        sidebar.see("#prompt button", "Allow papers.test")
        sidebar.click("#prompt button")

    sidebar.see("#export")
    assert tap.asked("read")[0].body == PDF
    assert sidebar.see("#title") == "A Paper on Tides"
    assert "p. 3" in sidebar.see("#outline h2", "Prediction")
    assert sidebar.texts("#outline .chip")
    sidebar.click("#outline li:last-child h2 button")
    sidebar.see("[aria-current] h2", "Power from the sea")
    if browser.name == "firefox":
        tab.wait("window.PDFViewerApplication.page === 5")

    term = tap.answer("terms")["terms"][0]
    sidebar.click("#terms-tab")
    assert f"p. {term['spans'][0]['page']}" in sidebar.see("#terms .aside")
    sidebar.click(".term-name")
    assert sidebar.see(".quote mark").lower()[:4] == term["text"].lower()[:4]
    assert "### Prediction (p. 3)" in download(browser, sidebar, "#export-markdown", ".md")


def test_a_dropped_file_takes_the_pages_place_until_it_is_closed(browser, open_wiki):
    open_wiki()
    sidebar = full_sidebar(browser)
    drop(sidebar, "notes.txt", "\n\n".join([MARKUP, *VOLCANOES["Eruptions"]]).encode())
    sidebar.see("#close-file")
    sidebar.wait("$$('#outline li').length < 3")
    sidebar.click("#outline .chip")
    sidebar.see(".quote mark")
    assert not sidebar.run("$$('#views img, #views b, #title *').length")

    drop(sidebar, "broken.pdf", PDF[:200])
    assert "broken.pdf" in sidebar.see(".notice", "damaged")
    sidebar.click("#close-file")
    sidebar.see("#outline .chip")
    sidebar.click("#close-file")
    sidebar.see("#outline h2", "Causes")


def test_a_dropped_file_outlasts_its_tabs_page_and_its_tab(browser, open_wiki, web):
    open_wiki(name="Behind")
    tab = open_wiki()
    sidebar = full_sidebar(browser)
    drop(sidebar, "paper.pdf", PDF)
    sidebar.see("#title", "A Paper on Tides")
    tab.go(web.serve("https://en.wikipedia.org/wiki/Volcanoes", pages.volcanoes()))
    tab.wait_highlights()
    assert sidebar.see("#title") == "A Paper on Tides"
    tab.close()
    sidebar.see("#title", "A Paper on Tides")
    sidebar.click("#close-file")
    sidebar.wait("$('#title').textContent === 'Tides'")


def test_a_pdf_on_the_disk_is_offered_only_where_it_can_be_read(browser, tmp_path):
    (tmp_path / "paper.pdf").write_bytes(PDF)
    browser.new_tab((tmp_path / "paper.pdf").as_uri())
    popup = browser.open_popup()
    assert ("Summarise" in popup.see("#sidebar")) == (browser.name == "chromium")
    popup.click("#sidebar")
    sidebar = browser.find_sidebar()
    if browser.name == "chromium":
        sidebar.see("#title", "A Paper on Tides")
    else:
        sidebar.see("#prompt button", "Choose the file")
