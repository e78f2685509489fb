"""Retake the screenshots in docs/images: python -m scripts.release.screenshots [FOLDER]

Needs Chromium, the saved pages (SKIMLIGHT_DATA) and an index (SKIMLIGHT_HOME). Everything shown is the
real extension with the server's real answers. A headless browser has no window to photograph, so the page
and the sidebar are taken separately and set side by side.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from scripts.harness.browser.chromium import Chromium, ChromiumView
from scripts.harness.browser.steps import unfold
from scripts.harness.support import ROOT
from scripts.release.browser import DATA, RUST, WAR, browsing

SCALE = 2
EDGE = (150, 153, 160)
OUTLINED = "!$('#export').hidden"
Shots = Iterator[tuple[str, Image.Image]]


def framed(*images: Image.Image) -> Image.Image:
    """Side by side, with a thin outline and rounded corners."""
    panes = [ImageOps.expand(image, (0, 0, SCALE, 0), EDGE) for image in images]
    size = (sum(pane.width for pane in panes), min(pane.height for pane in panes))
    picture = Image.new("RGBA", size)
    for number, pane in enumerate(panes):
        picture.paste(pane, (sum(earlier.width for earlier in panes[:number]), 0))
    box, radius = (0, 0, size[0] - 1, size[1] - 1), 10 * SCALE
    ImageDraw.Draw(picture).rounded_rectangle(box, radius, outline=EDGE, width=SCALE)
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius, fill=255)
    picture.putalpha(mask)
    return picture


def show_a_card(tab: ChromiumView) -> None:
    """Opens the card of the longest highlight in view that the index has an article on."""
    height = tab.run("innerHeight")
    in_view = [mark for mark in tab.highlights() if height * 0.3 < mark["y"] < height * 0.55]
    for mark in sorted(in_view, key=lambda mark: -len(mark["text"])):
        tab.move_pointer(2, 2)
        tab.wait_gone(".card")
        tab.move_pointer(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
        tab.see(".card h2")
        tab.wait_gone(".loading")
        if tab.texts(".article .summary"):
            return
    raise SystemExit("The index has no article on any highlight in view.")


def reading(browser: Chromium) -> Shots:
    tab = browser.new_tab(WAR)
    tab.wait_highlights()
    sidebar = browser.open_sidebar()
    sidebar.wait(OUTLINED)
    sidebar.see("[aria-current]")
    show_a_card(tab)
    yield "reading", framed(tab.image(), sidebar.image())

    tab.go(RUST)
    sidebar.see("#title", "Rust")
    unfold(sidebar).see("#export")
    for view in (tab, sidebar):
        view.prefer("dark")
    tab.wait("[...CSS.highlights.keys()].some((name) => name.includes('dark'))")
    sidebar.click("#terms-tab")
    sidebar.click("#terms li:nth-child(3) .term-name")
    sidebar.wait_gone(".loading")
    tab.wait("CSS.highlights.has('skimlight-current')")
    tab.run("scrollY < innerHeight / 2 && scrollTo(0, 0)")
    yield "key-terms-dark", framed(tab.image(), sidebar.image())


def reading_view(browser: Chromium) -> Shots:
    view = browser.open_own_page("reading")
    view.see("#prompt")
    view.choose_file("#file", DATA / "files" / "origin-of-species.epub")
    view.see("#tools")
    view.run("location.hash = `#/${$$('option').findIndex(({ text }) => text.startsWith('III')) + 1}`")
    view.wait("document.title.includes('Struggle')")
    sidebar = browser.open_sidebar()
    sidebar.wait(OUTLINED)
    view.wait_highlights()
    yield "reading-view", framed(view.image(), sidebar.image())


def lookup(browser: Chromium) -> Shots:
    browser.new_tab(RUST).wait_highlights()
    popup = browser.open_popup()
    popup.see("#count", "terms")
    popup.type("black hole")
    popup.press("Enter")
    popup.see(".summary")
    popup.press("End")
    # The two heights are rounded differently.
    popup.wait("innerHeight + 1 >= document.body.offsetHeight")
    yield "lookup", framed(popup.image())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "docs" / "images")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    flags = [f"--screen-info={{{1600 * SCALE}x{1200 * SCALE} devicePixelRatio={SCALE}}}", "--hide-scrollbars"]
    with browsing(flags) as browser:
        for scene in (reading, reading_view, lookup):
            for name, picture in scene(browser):
                picture.save(folder / f"{name}.png", optimize=True)
                print(folder / f"{name}.png")
            browser.close_views()


if __name__ == "__main__":
    main()
